import { asArray, asObject, isNumber, toNumber } from '../../json/value';
import { lookUp, type Catalogue, type NodeType } from './catalogue';
import { textOf, type Graph, type GraphNode } from './graph';
import { calleeOf } from './paths';

/** All that is needed to make sense of a graph. */
export interface Context {
  readonly file: string;
  readonly catalogue: Catalogue;
  /** The graphs that it runs, and those that they run, by name. */
  readonly callees: ReadonlyMap<string, Graph>;
}

/** An event happens at one moment, a scope owns the states that it begins, and `member` lists a machine's states. */
export type LinkKind = 'event' | 'scope' | 'member';

export const commonOutputs: readonly string[] = ['OnBegin', 'OnEnd', 'OnFinished', 'OnAborted', 'While'];
const mostBranches = 64;

export const typeOf = (node: GraphNode, context: Context): NodeType | undefined =>
  lookUp(context.catalogue.nodes, node.type);

export const calleeGraph = (node: GraphNode, context: Context): Graph | undefined =>
  context.callees.get(calleeOf(context.file, node) ?? '');

export const windowNames = (node: GraphNode) =>
  asArray(node.json.windows).map((window) => textOf(asObject(window), 'name'));

function namesOf(graph: Graph | undefined, type: string): string[] {
  return [...(graph?.nodes.values() ?? [])]
    .filter((node) => node.type === type)
    .map(({ json }) => textOf(json, 'name'));
}

function numbered(stem: string, count: number): string[] {
  return Array.from({ length: Math.min(count, mostBranches) }, (_, index) => `${stem}${index + 1}`);
}

function outputsFromProperties(node: GraphNode, context: Context): string[] {
  switch (node.type) {
    case 'Subgraph':
      return namesOf(calleeGraph(node, context), 'Exit');
    case 'Sequence':
      return numbered('Step', isNumber(node.json.steps) ? toNumber(node.json.steps) : 0);
    case 'RandomBranch':
      return numbered('Out', asArray(node.json.weights).length);
    case 'Timeline':
      return windowNames(node);
    default:
      return [];
  }
}

const distinct = (names: readonly string[]) => [...new Set(names)].filter((name) => name !== '');

export function inputsOf(node: GraphNode, context: Context): string[] {
  const entries = node.type === 'Subgraph' ? namesOf(calleeGraph(node, context), 'Entry') : [];
  return distinct([...(typeOf(node, context)?.inputs ?? []), ...entries]);
}

export function outputsOf(node: GraphNode, context: Context): string[] {
  return distinct([...(typeOf(node, context)?.outputs ?? []), ...outputsFromProperties(node, context)]);
}

export function linkKind(node: GraphNode, output: string, context: Context): LinkKind {
  if (output === 'While' && typeOf(node, context)?.kind === 'state') return 'scope';
  switch (node.type) {
    case 'StateMachine':
      return output === 'States' ? 'member' : 'event';
    case 'StateMachineState':
      return output === 'OnStart' ? 'scope' : 'event';
    case 'Timeline':
      return windowNames(node).includes(output) ? 'scope' : 'event';
    case 'Switch':
    case 'OnActorState':
    case 'ButtonHeld':
    case 'Sequence':
      return commonOutputs.includes(output) ? 'event' : 'scope';
    default:
      return 'event';
  }
}

/** A machine's `States` links to states, and nothing else does. */
export function canLink(from: GraphNode, output: string, to: { readonly type: string }, context: Context): boolean {
  return (linkKind(from, output, context) === 'member') === (to.type === 'StateMachineState');
}
