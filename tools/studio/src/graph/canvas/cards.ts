import { printJson } from '../../json/print';
import { asArray, asObject, isObject, members, toNumber, type Json } from '../../json/value';
import type { NodeKind } from '../model/catalogue';
import type { Problems } from '../model/findings';
import { textOf, type End, type GraphNode } from '../model/graph';
import { graphTitle } from '../model/paths';
import { commonOutputs, inputsOf, linkKind, outputsOf, typeOf, type LinkKind } from '../model/ports';
import type { Wiring } from '../model/wiring';

/** How a node is drawn. Sizes are worked out rather than measured, so that layout needs no page. */
export interface Card {
  readonly id: string;
  readonly type: string;
  readonly kind: NodeKind | 'unknown';
  readonly subtitle: string;
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  /** Outputs that few graphs use. They unfold beneath the node on request. */
  readonly spare: readonly Port[];
  readonly lines: readonly Line[];
  /** A timeline's, as shares of its length. */
  readonly windows: readonly { readonly start: number; readonly length: number }[];
  readonly description: string;
  readonly problems: readonly string[];
  readonly width: number;
  readonly height: number;
}

export interface Port {
  readonly name: string;
  readonly kind: LinkKind;
  readonly linked: boolean;
  /** Of its middle, from the node's top. */
  readonly y: number;
}

export interface Line {
  readonly label: string;
  readonly value: string;
}

export interface Wire {
  readonly key: string;
  readonly from: End;
  readonly to: End;
  readonly kind: LinkKind | 'transition';
  readonly problem?: string | undefined;
}

/** The style sheet reads these too, from the canvas. */
export const sizes = { head: 40, row: 20, line: 17, padding: 5 };
/** Stands for a port at both ends of a transition's arrow. */
export const transitionPort = '>';

const mostLines = 4;
const neverFinish = 'Switch Override StateMachine OnMessage OnCommand OnActorState HoldCue HoldComponent'.split(' ');

function brief(value: Json): string {
  if (typeof value === 'string') return value;
  return isObject(value) ? Object.keys(value).join(', ') : printJson(value);
}

function linesOf(node: GraphNode): Line[] {
  const { json } = node;
  if ((node.type === 'SetVar' || node.type === 'Override') && json.variable !== undefined && json.value !== undefined) {
    const sign = json.mode === 'add' ? '+=' : json.mode === 'multiply' ? '*=' : '=';
    return [{ label: '', value: `${brief(json.variable)} ${sign} ${brief(json.value)}` }];
  }
  const lines = members(json)
    .filter(([key]) => !['id', 'was', 'type', 'description', 'windows'].includes(key))
    .map(([key, value]) => ({
      label: key === 'condition' || key === 'value' ? '' : key,
      value: key === 'graph' ? graphTitle(brief(value)) : brief(value),
    }));
  return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), { label: '', value: '…' }] : lines;
}

function windowsOf({ json }: GraphNode): Card['windows'] {
  const ticks = toNumber(json.ticks);
  return (ticks > 0 ? asArray(json.windows).map(asObject) : []).map((window) => {
    const from = toNumber(window.from);
    return { start: from / ticks, length: (toNumber(window.to, from) + 1 - from) / ticks };
  });
}

/** The outputs that a node shows though nothing is linked to them. */
function usualOutputs(node: GraphNode, outputs: readonly string[], isState: boolean): string[] {
  if (!isState) return [...outputs];
  const own = outputs.filter((name) => !commonOutputs.includes(name));
  return [...(own.length > 0 ? own : ['While']), ...(neverFinish.includes(node.type) ? [] : ['OnFinished'])];
}

function cardOf(node: GraphNode, wiring: Wiring, problems: Problems | undefined): Card {
  const { context } = wiring;
  const linkedInputs = wiring.linksTo(node.id).map((link) => link.to.port);
  const linkedOutputs = wiring.linksFrom(node.id).map((link) => link.from.port);
  const allOutputs = outputsOf(node, context);
  const inputs = [...new Set([...inputsOf(node, context), ...linkedInputs])];
  const shown = [...new Set([...usualOutputs(node, allOutputs, wiring.isState(node.id)), ...linkedOutputs])];
  const isPlain = shown.length === 1 && shown[0] === 'Out';
  const lines = linesOf(node);

  const windows = windowsOf(node);
  const lineCount = lines.length + Math.min(windows.length, 1);
  const top = sizes.head + (lineCount > 0 ? lineCount * sizes.line + sizes.padding : 0);
  const rows = Math.max(inputs.length - 1, isPlain ? 0 : shown.length);
  const height = top + rows * sizes.row + (rows + lineCount > 0 ? sizes.padding : 0);
  const rowY = (start: number, row: number) => start + (row + 0.5) * sizes.row;
  const output = (name: string, y: number) => ({
    name,
    kind: linkKind(node, name, context),
    linked: linkedOutputs.includes(name),
    y,
  });
  const machine = wiring.graph.nodes.get(wiring.machineOf(node.id) ?? '');
  const isMember = node.type === 'StateMachineState';
  const isInitial = isMember && machine !== undefined && machine.json.initial === node.json.name;
  const subtitle = isInitial ? 'Initial state' : node.type.replace(/^StateMachine(?=.)/, '');
  const widths = [
    54 + 7.6 * node.id.length,
    54 + 5.8 * subtitle.length,
    ...lines.map(({ label, value }) => 24 + 6.7 * (label.length + value.length + (label === '' ? 0 : 1))),
    ...shown.map((name, row) => 40 + 6.4 * (name.length + (inputs[row + 1]?.length ?? 0))),
    ...inputs.map((name) => 30 + 6.4 * name.length),
  ];
  return {
    id: node.id,
    type: node.type,
    kind: typeOf(node, context)?.kind ?? 'unknown',
    subtitle,
    inputs: inputs.map((name, index) => ({
      name,
      kind: isMember ? 'member' : 'event',
      linked: linkedInputs.includes(name),
      y: index === 0 ? sizes.head / 2 : rowY(top, index - 1),
    })),
    outputs: shown.map((name, row) => output(name, isPlain ? sizes.head / 2 : rowY(top, row))),
    spare: allOutputs.filter((name) => !shown.includes(name)).map((name, row) => output(name, rowY(height, row))),
    lines,
    windows,
    description: textOf(node.json, 'description'),
    problems: problems?.nodes.get(node.id)?.map((problem) => problem.message) ?? [],
    width: Math.min(Math.ceil(Math.max(104, ...widths) / 8) * 8, 232),
    height,
  };
}

export function cardsOf(wiring: Wiring, problems?: Problems): Card[] {
  return [...wiring.graph.nodes.values()].map((node) => cardOf(node, wiring, problems));
}

/** The links whose two nodes exist. */
export function wiresOf({ graph, context }: Wiring, problems?: Problems): Wire[] {
  return graph.links.flatMap(({ key, from, to }) => {
    const source = graph.nodes.get(from.node);
    if (source === undefined || !graph.nodes.has(to.node)) return [];
    const problem = problems?.links.get(key)?.[0]?.message;
    return [{ key, from, to, kind: linkKind(source, from.port, context), problem }];
  });
}

/** An arrow from each transition to the state that it enters. */
export function transitionsOf(wiring: Wiring): Wire[] {
  return [...wiring.graph.nodes.values()]
    .filter((node) => node.type === 'StateMachineTransition')
    .flatMap((node) =>
      wiring.targetsOf(node).map((state) => ({
        key: `${node.id} => ${state}`,
        from: { node: node.id, port: transitionPort },
        to: { node: state, port: transitionPort },
        kind: 'transition' as const,
      })),
    );
}
