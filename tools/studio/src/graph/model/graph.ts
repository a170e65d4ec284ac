import {
  asArray,
  asObject,
  asString,
  isNumber,
  isObject,
  toNumber,
  type Json,
  type JsonObject,
} from '../../json/value';

/** A file as the editor reads it. Whatever cannot be read is left out here, and stays in the file. */
export interface Graph {
  readonly json: JsonObject;
  /** By id, in the file's order. */
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly links: readonly Link[];
  readonly variables: readonly Variable[];
  readonly positions: Positions;
}

export interface GraphNode {
  readonly id: string;
  readonly type: string;
  readonly index: number;
  readonly json: JsonObject;
}

export interface Variable {
  readonly name: string;
  readonly type: string;
  readonly access: string;
  readonly index: number;
  readonly json: JsonObject;
}

export interface End {
  readonly node: string;
  readonly port: string;
}

export interface Link {
  /** Unique, though a file may have the same link twice. */
  readonly key: string;
  readonly from: End;
  readonly to: End;
  readonly index: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export type Positions = ReadonlyMap<string, Point>;

export const endText = (end: End) => `${end.node}.${end.port}`;
export const linkText = (from: End, to: End) => `${endText(from)} -> ${endText(to)}`;
export const textOf = (json: JsonObject, key: string) => asString(json[key]);

export function readEnd(text: string): End | undefined {
  const end = text.trim();
  const dot = end.lastIndexOf('.');
  return dot < 0 ? undefined : { node: end.slice(0, dot), port: end.slice(dot + 1) };
}

function readLinks(items: readonly Json[]): Link[] {
  const seen = new Map<string, number>();
  return items.flatMap((item, index) => {
    const arrow = typeof item === 'string' ? item.indexOf('->') : -1;
    if (typeof item !== 'string' || arrow < 0) return [];
    const [from, to] = [readEnd(item.slice(0, arrow)), readEnd(item.slice(arrow + 2))];
    if (from === undefined || to === undefined) return [];
    const text = linkText(from, to);
    const count = (seen.get(text) ?? 0) + 1;
    seen.set(text, count);
    return [{ key: count === 1 ? text : `${text} #${count}`, from, to, index }];
  });
}

function readPositions(layout: JsonObject): Positions {
  const positions = new Map<string, Point>();
  for (const [id, place] of Object.entries(layout)) {
    const [x, y] = asArray(place);
    if (isNumber(x) && isNumber(y) && Number.isFinite(toNumber(x) + toNumber(y)))
      positions.set(id, { x: toNumber(x), y: toNumber(y) });
  }
  return positions;
}

const graphs = new WeakMap<JsonObject, Graph>();

export function readGraph(json: JsonObject): Graph {
  const known = graphs.get(json);
  if (known !== undefined) return known;
  const nodes = new Map<string, GraphNode>();
  asArray(json.nodes).forEach((node, index) => {
    if (isObject(node) && typeof node.id === 'string' && node.id !== '' && !nodes.has(node.id))
      nodes.set(node.id, { id: node.id, type: textOf(node, 'type'), index, json: node });
  });
  const variables = asArray(json.variables).flatMap((variable, index) => {
    if (!isObject(variable)) return [];
    const access = textOf(variable, 'access') || 'private';
    return [{ name: textOf(variable, 'name'), type: textOf(variable, 'type'), access, index, json: variable }];
  });
  const links = readLinks(asArray(json.links));
  const graph = { json, nodes, links, variables, positions: readPositions(asObject(json.layout)) };
  graphs.set(json, graph);
  return graph;
}

export function groupBy<T>(items: Iterable<T>, key: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group === undefined) groups.set(key(item), [item]);
    else group.push(item);
  }
  return groups;
}

/** `stem`, or else `stem2`, `stem3`, ... */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  const base = stem.replace(/(?<=\D)\d+$/, '');
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${base}${number}`;
  return name;
}
