import type { Wiring } from '../../src/graph/model/wiring';
import type { GraphFile } from './editor';

/** Gives a whole number below its argument. */
export type Random = (limit: number) => number;

export function seeded(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b1);
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

function pick<T>(random: Random, items: readonly T[]): T {
  return items[random(items.length)] as T;
}

/** What the random graphs' `Subgraph` nodes run. */
export const helperGraph: GraphFile = {
  variables: [{ name: 'Count', type: 'int', access: 'getset' }],
  nodes: [
    { id: 'start', type: 'Entry' },
    { id: 'add', type: 'SetVar', variable: 'Count', value: 'Count + 1' },
    { id: 'wait', type: 'Wait', ticks: 'Count % 3' },
    { id: 'done', type: 'Exit', name: 'Done' },
  ],
  links: ['start.Out -> add.In', 'add.Out -> wait.Begin', 'wait.OnFinished -> done.In'],
};

const common = ['OnBegin', 'OnEnd', 'OnFinished', 'OnFinished', 'OnFinished', 'OnAborted', 'While'];

function randomNode(random: Random, id: string): [Record<string, unknown>, string[]] {
  const log: ReturnType<typeof randomNode> = [{ type: 'Log', value: `${id.slice(1)} * 1000 + N` }, ['Out']];
  const wait: ReturnType<typeof randomNode> = [{ type: 'Wait', ticks: random(4) }, common];
  return pick(random, [
    log,
    log,
    log,
    wait,
    wait,
    [{ type: 'SetVar', variable: 'N', value: `(N * 3 + ${random(5)}) % 97` }, ['Out']],
    [{ type: 'Branch', condition: 'random(0, 2) > 0' }, ['True', 'False']],
    [{ type: 'Cooldown', ticks: 5 }, ['Ready', 'Cooling']],
    [{ type: 'Repeat', every: 1 + random(3), count: random(4) }, [...common, 'OnRepeat', 'OnRepeat', 'OnRepeat']],
    [{ type: 'Switch', condition: 'Odd' }, ['WhileTrue', 'WhileFalse', 'OnEnd']],
    [{ type: 'Sequence', steps: 2 }, ['Step1', 'Step2', 'OnFinished']],
    [{ type: 'Override', variable: 'N', value: 1 + random(3), mode: pick(random, ['add', 'set']) }, common],
    [{ type: 'Subgraph', graph: 'helper.graph.json', bind: { Count: 'N' } }, [...common, 'Done', 'Done']],
    [{ type: 'StateMachineTransition', to: pick(random, ['A', 'B']) }, []],
  ]);
}

/** A small graph with a machine, nested scopes, aborts and loops, and with a `Log` on most outputs that it leaves. */
export function randomGraph(random: Random): GraphFile {
  const nodes: Record<string, unknown>[] = [
    { id: 'start', type: 'Entry' },
    { id: 'machine', type: 'StateMachine', initial: 'A' },
    { id: 'a', type: 'StateMachineState', name: 'A' },
    { id: 'b', type: 'StateMachineState', name: 'B' },
    { id: 'clock', type: 'Repeat', every: 3 },
    { id: 'count', type: 'SetVar', variable: 'N', value: 'N + 1' },
    { id: 'stay', type: 'Wait', ticks: 5 },
    { id: 'leave', type: 'StateMachineTransition', to: 'B' },
    { id: 'visit', type: 'Wait', ticks: 2 },
    { id: 'back', type: 'StateMachineTransition', to: 'A' },
  ];
  const links = [
    'start.Out -> machine.Begin',
    'machine.States -> a.In',
    'machine.States -> b.In',
    'start.Out -> clock.Begin',
    'clock.OnRepeat -> count.In',
    'a.OnStart -> stay.Begin',
    'stay.OnFinished -> leave.In',
    'b.OnStart -> visit.Begin',
    'visit.OnFinished -> back.In',
  ];
  const outputs = [['start.Out'], ['count.Out'], ['a.OnStart', 'a.OnStart', 'a.OnTick', 'a.OnEnd'], ['b.OnStart']];
  const states: string[] = [];
  for (let number = 0; number < 10; number++) {
    const id = `n${number}`;
    const [node, ports] = randomNode(random, id);
    const isState = ports.includes('OnEnd') || ports.includes('OnFinished');
    do {
      const source = pick(random, pick(random, random(3) === 0 ? outputs : outputs.slice(-2)));
      links.splice(random(links.length + 1), 0, `${source} -> ${id}.${isState ? 'Begin' : 'In'}`);
    } while (random(6) === 0);
    nodes.push({ id, ...node });
    if (isState) states.push(id);
    if (ports.length > 0) outputs.push(ports.map((port) => `${id}.${port}`));
  }
  for (let extra = states.length > 0 ? random(3) : 0; extra > 0; extra--) {
    const link = `${pick(random, pick(random, outputs))} -> ${pick(random, states)}.${pick(random, ['Abort', 'Abort', 'Begin'])}`;
    links.splice(random(links.length + 1), 0, link);
  }
  for (const [index, ports] of outputs.slice(4).entries()) {
    nodes.push({ id: `log${index}`, type: 'Log', value: `-${index + 1} * 1000 - N` });
    links.push(`${pick(random, ports)} -> log${index}.In`);
  }
  const variables = [
    { name: 'N', type: 'int' },
    { name: 'Odd', type: 'bool', expression: 'N % 2 == 1' },
  ];
  return { variables, nodes, links };
}

/** A node, and some or all of what it leads to. */
export function randomSelection(random: Random, wiring: Wiring): Set<string> {
  const ids = [...wiring.graph.nodes.keys()].filter((id) => !id.startsWith('log'));
  const selection = new Set([pick(random, ids)]);
  const greed = 2 + random(8);
  for (const id of selection) for (const { to } of wiring.linksFrom(id)) if (random(greed) > 0) selection.add(to.node);
  if (random(5) === 0) selection.add(pick(random, ids));
  return selection;
}
