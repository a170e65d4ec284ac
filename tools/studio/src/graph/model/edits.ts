import {
  asArray,
  asObject,
  getIn,
  renameKey,
  setIn,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../../json/value';
import { freeName, linkText, readGraph, textOf, type End, type Graph, type Link, type Positions } from './graph';
import type { Wiring } from './wiring';

// Each edit gives a new value that shares all that it does not touch, which is how unknown keys survive.

const sections = ['variables', 'nodes', 'links', 'layout'];

/** A section that the file lacks goes in its usual place. */
function putSection(json: JsonObject, key: string, value: Json): JsonObject {
  if (key in json) return { ...json, [key]: value };
  const members = Object.entries(json);
  const next = members.findIndex(([other]) => sections.indexOf(other) > sections.indexOf(key));
  members.splice(next < 0 ? members.length : next, 0, [key, value]);
  return Object.fromEntries(members);
}

export function append(json: JsonObject, section: 'variables' | 'nodes' | 'links', items: readonly Json[]): JsonObject {
  return items.length === 0 ? json : putSection(json, section, [...asArray(json[section]), ...items]);
}

export function withPositions(json: JsonObject, positions: Positions): JsonObject {
  const { nodes, positions: old } = readGraph(json);
  const moved = [...positions]
    .filter(([id, { x, y }]) => nodes.has(id) && (old.get(id)?.x !== x || old.get(id)?.y !== y))
    .map(([id, { x, y }]) => [id, [Math.round(x), Math.round(y)]] as const);
  if (moved.length === 0) return json;
  return putSection(json, 'layout', { ...asObject(json.layout), ...Object.fromEntries(moved) });
}

export function addLink(json: JsonObject, from: End, to: End): JsonObject {
  const text = linkText(from, to);
  return readGraph(json).links.some((link) => link.key === text) ? json : append(json, 'links', [text]);
}

/** What a new node starts with, so that the common ones work at once. */
function startingProperties(type: string, graph: Graph): JsonObject {
  switch (type) {
    case 'Wait':
    case 'Cooldown':
    case 'Timeline':
      return { ticks: 30 };
    case 'Repeat':
      return { every: 1 };
    case 'Sequence':
      return { steps: 2 };
    case 'RandomBranch':
      return { weights: [1, 1] };
    case 'StateMachineState':
      return { name: freeName('State', (name) => [...graph.nodes.values()].some(({ json }) => json.name === name)) };
    default:
      return {};
  }
}

export function newNode(graph: Graph, type: string): JsonObject & { readonly id: string } {
  const short = type.replace(/^StateMachine(?=.)/, '').replace(/[^\w]/g, '');
  const id = freeName(short.charAt(0).toLowerCase() + short.slice(1) || 'node', (name) => graph.nodes.has(name));
  return { id, type, ...startingProperties(type, graph) };
}

function without(json: JsonObject, section: string, items: readonly { readonly index: number }[]): JsonObject {
  const gone = new Set(items.map((item) => item.index));
  return gone.size === 0 ? json : { ...json, [section]: asArray(json[section]).filter((_, at) => !gone.has(at)) };
}

/** Removes these nodes with their links and positions, and the links with these keys. */
export function remove(json: JsonObject, ids: ReadonlySet<string>, keys: ReadonlySet<string>): JsonObject {
  const graph = readGraph(json);
  const nodes = [...graph.nodes.values()].filter((node) => ids.has(node.id));
  const links = graph.links.filter((link) => keys.has(link.key) || ids.has(link.from.node) || ids.has(link.to.node));
  const rest = without(without(json, 'nodes', nodes), 'links', links);
  if (!nodes.some((node) => graph.positions.has(node.id))) return rest;
  return { ...rest, layout: Object.fromEntries(Object.entries(asObject(json.layout)).filter(([id]) => !ids.has(id))) };
}

/** Moves an item of a section to where another is now. */
export function reorder(json: JsonObject, section: 'nodes' | 'links', from: number, to: number): JsonObject {
  const items = [...asArray(json[section])];
  items.splice(to, 0, ...items.splice(from, 1));
  return { ...json, [section]: items };
}

export function relink(json: JsonObject, link: Link, from: End, to: End): JsonObject {
  const text = linkText(from, to);
  return text === linkText(link.from, link.to) ? json : setIn(json, ['links', link.index], text);
}

/** Why a node cannot get this id, if it cannot. */
export function idProblem(graph: Graph, id: string): string | undefined {
  if (!/^[^\s/#>]+$/.test(id)) return 'An id is not empty, and has no blank, /, # or >.';
  return graph.nodes.has(id) ? 'Another node has this id.' : undefined;
}

export function renameNode(json: JsonObject, id: string, name: string): JsonObject {
  const graph = readGraph(json);
  const node = graph.nodes.get(id);
  if (node === undefined) return json;
  const renamed = (end: End) => (end.node === id ? { ...end, node: name } : end);
  let next = setIn(json, ['nodes', node.index, 'id'], name);
  for (const link of graph.links) next = relink(next, link, renamed(link.from), renamed(link.to));
  return graph.positions.has(id) ? { ...next, layout: renameKey(asObject(json.layout), id, name) } : next;
}

/** Renames a machine's state, and with it the machine's `initial` and this file's transitions to it. */
export function renameState(wiring: Wiring, id: string, name: string): JsonObject {
  const state = wiring.node(id);
  let next = setIn(wiring.graph.json, ['nodes', state.index, 'name'], name);
  for (const node of wiring.graph.nodes.values()) {
    if (node.id === wiring.machineOf(id) && node.json.initial === textOf(state.json, 'name'))
      next = setIn(next, ['nodes', node.index, 'initial'], name);
    if (node.type === 'StateMachineTransition' && wiring.targetsOf(node).includes(id))
      next = setIn(next, ['nodes', node.index, 'to'], name);
  }
  return next;
}

/** Renames a key of the object at `path`, which keeps its place. */
export function renameMember(json: JsonObject, path: JsonPath, from: string, to: string): JsonObject {
  return setIn(json, path, renameKey(asObject(getIn(json, path)), from, to));
}
