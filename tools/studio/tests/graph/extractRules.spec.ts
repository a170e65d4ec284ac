import type { Catalogue } from '../../src/graph/model/catalogue';
import { extractable } from '../../src/graph/model/extract';
import { readGraph } from '../../src/graph/model/graph';
import { Wiring } from '../../src/graph/model/wiring';
import { expect, test } from '../fixture';

const nodes = [
  { id: 'start', type: 'Entry' },
  { id: 'again', type: 'Entry', name: 'Again' },
  { id: 'outer', type: 'Wait' },
  { id: 'wait', type: 'Wait' },
  { id: 'next', type: 'Wait' },
  { id: 'steps', type: 'Sequence', steps: 1 },
  { id: 'sub', type: 'Subgraph', graph: 'child.graph.json' },
  { id: 'move', type: 'Timeline', windows: [{ name: 'Open' }, { name: 'Open' }] },
  { id: 'cool', type: 'Cooldown' },
  { id: 'each', type: 'ForEach' },
  { id: 'leave', type: 'StateMachineTransition', to: 'Elsewhere' },
  { id: 'a', type: 'Log' },
  { id: 'b', type: 'Log' },
];

/** Links, a selection, and the reason for refusing it, if there is one. */
const cases: [string, string, string?][] = [
  ['steps.Step1 -> wait.Begin', 'wait', 'the sequence would not go on'],
  ['steps.While -> wait.Begin', 'wait'],
  ['move.Open -> wait.Begin', 'wait', 'Several windows'],
  ['outer.While -> cool.In', 'cool', 'would be reset'],
  ['start.Out -> cool.In', 'cool'],
  ['outer.While -> outer.Abort, outer.While -> a.In', 'a', 'a still runs after outer.While -> outer.Abort'],
  ['outer.While -> a.In, outer.While -> outer.Abort', 'a'],
  ['sub.While -> sub.Go, sub.While -> a.In', 'a', 'a still runs after sub.While -> sub.Go'],
  ['start.Out -> a.In, a.Out -> leave.In, a.Out -> b.In', 'a leave b', 'b may run after leave'],
  ['start.Out -> a.In, a.Out -> b.In, a.Out -> leave.In', 'a leave b'],
  ['start.Out -> a.In, a.Out -> outer.Begin, a.Out -> b.In', 'a b', 'b is still to be pulsed'],
  ['start.Out -> each.In, each.Each -> a.In', 'each', 'each may have more to do'],
  ['start.Out -> each.In, each.Each -> a.In, each.Done -> b.In', 'each a'],
  ['again.Out -> wait.Begin, wait.OnFinished -> next.Begin, next.OnFinished -> a.In', 'wait next', 'entered again'],
  ['start.Out -> wait.Begin, wait.OnFinished -> next.Begin, next.OnFinished -> a.In', 'wait next'],
  ['start.Out -> a.In, outer.While -> a.In', 'a'],
];

test('each rule of extraction refuses its case, and allows the harmless one beside it', async ({ server }) => {
  const { text } = await (await server()).call<{ text: string }>('catalogue', { path: 'main.graph.json' });
  const callees = new Map([['child.graph.json', readGraph({ nodes: [{ id: 'go', type: 'Entry', name: 'Go' }] })]]);
  const context = { file: 'main.graph.json', catalogue: JSON.parse(text) as Catalogue, callees };
  for (const [links, ids, reason] of cases) {
    const wiring = new Wiring(readGraph({ nodes, links: links.split(', ') }), context);
    const attempt = () => extractable(wiring, new Set(ids.split(' ')));
    if (reason === undefined) expect(attempt, links).not.toThrow();
    else expect(attempt, links).toThrow(reason);
  }
});
