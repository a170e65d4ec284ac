import { isObject, type Json, type JsonObject } from '../../json/value';
import { append, withPositions } from './edits';
import { usesIn, type Use } from './findings';
import { freeName, linkText, readGraph, textOf, type Graph, type Point, type Positions } from './graph';
import { relativePath, resolvePath } from './paths';

/**
 * These nodes as a graph of their own, with the links between them and the variables that they need. While the
 * compiler has yet to give the `uses`, all variables go along.
 */
export function copyNodes(
  file: string,
  graph: Graph,
  ids: ReadonlySet<string>,
  positions: Positions,
  uses: readonly Use[] | undefined,
): JsonObject {
  const needed = new Set(usesIn(graph, ids, uses ?? []).map((use) => use.variable));
  for (const name of needed) {
    const index = graph.variables.find((variable) => variable.name === name)?.index;
    for (const use of uses ?? []) if (use.path[0] === 'variables' && use.path[1] === index) needed.add(use.variable);
  }
  const piece = {
    format: 'reprise-graph/1',
    copiedFrom: file,
    variables: graph.variables.filter(({ name }) => uses === undefined || needed.has(name)).map(({ json }) => json),
    nodes: [...graph.nodes.values()].filter(({ id }) => ids.has(id)).map(({ json }) => json),
    links: graph.links
      .filter(({ from, to }) => ids.has(from.node) && ids.has(to.node))
      .map(({ from, to }) => linkText(from, to)),
  };
  return withPositions(piece, positions);
}

export const holdsNodes = (json: Json): json is JsonObject => isObject(json) && readGraph(json).nodes.size > 0;

function withPathsFrom(node: JsonObject, source: string, file: string): JsonObject {
  const key = { Subgraph: 'graph', RunGraph: 'graph', Spawn: 'template', SpawnDetached: 'template' }[
    textOf(node, 'type')
  ];
  const target = typeof key === 'string' && source !== file ? resolvePath(source, textOf(node, key)) : undefined;
  return key === undefined || target === undefined ? node : { ...node, [key]: relativePath(file, target) };
}

/** Adds a copy under new ids, with its top left corner at `corner`. */
export function pasteNodes(file: string, json: JsonObject, piece: Graph, positions: Positions, corner: Point) {
  const graph = readGraph(json);
  const taken = new Set(graph.nodes.keys());
  const ids = new Map<string, string>();
  for (const id of piece.nodes.keys()) {
    const name = freeName(id, (other) => taken.has(other));
    taken.add(name);
    ids.set(id, name);
  }
  const renamed = (id: string) => ids.get(id) ?? id;
  const source = textOf(piece.json, 'copiedFrom') || file;
  const variables = piece.variables.filter(({ name }) => !graph.variables.some((other) => other.name === name));
  const nodes = [...piece.nodes.values()].map((node) => ({
    ...withPathsFrom(node.json, source, file),
    id: renamed(node.id),
  }));
  const links = piece.links
    .filter(({ from, to }) => ids.has(from.node) && ids.has(to.node))
    .map(({ from, to }) => linkText({ ...from, node: renamed(from.node) }, { ...to, node: renamed(to.node) }));
  const origin = topLeft(positions.values());
  const placed = [...positions].map(
    ([id, { x, y }]) => [renamed(id), { x: x - origin.x + corner.x, y: y - origin.y + corner.y }] as const,
  );
  let next = append(
    json,
    'variables',
    variables.map((variable) => variable.json),
  );
  next = append(append(next, 'nodes', nodes), 'links', links);
  return { json: withPositions(next, new Map(placed)), ids: new Set(ids.values()) };
}

export function topLeft(points: Iterable<Point>): Point {
  const all = [...points];
  return { x: Math.min(...all.map(({ x }) => x)), y: Math.min(...all.map(({ y }) => y)) };
}
