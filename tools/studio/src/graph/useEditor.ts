import { useReactFlow } from '@xyflow/react';
import { useMemo, useState } from 'react';
import type { Doc } from '../documents';
import type { JsonObject, JsonPath } from '../json/value';
import type { Analysis } from './analysis';
import type { LooseEnd } from './canvas/Canvas';
import { cardsOf, wiresOf } from './canvas/cards';
import { arrange, extentOf, freePlace, moved, placeAll, rightOf } from './canvas/layout';
import { nothing, onlyNodes } from './canvas/useFlowItems';
import { copyNodes, pasteNodes, topLeft } from './model/clipboard';
import { addLink, append, newNode, relink, remove, renameNode, withPositions } from './model/edits';
import { readGraph, type End, type GraphNode, type Point, type Positions } from './model/graph';
import { canLink, inputsOf } from './model/ports';
import { Wiring } from './model/wiring';
import { useDrawing } from './useDrawing';

export type Editor = ReturnType<typeof useEditor>;

/** The state of one open graph, and the edits that the canvas, the keys and the panels share. */
export function useEditor(doc: Doc, analysis: Analysis) {
  const { context, problems } = analysis;
  const flow = useReactFlow();
  const graph = readGraph(doc.value);
  const wiring = useMemo(() => new Wiring(graph, context), [graph, context]);
  const [selection, select] = useState(nothing);
  const [allArrows, showArrows] = useState(false);
  const [openVariable, setOpenVariable] = useState<number>();
  const drawing = useDrawing(wiring, selection.nodes, allArrows, problems);
  const { cards, links, positions } = drawing;
  // An undo can take away what is selected.
  const selected: GraphNode[] = [...graph.nodes.values()].filter(({ id }) => selection.nodes.has(id));

  /** Once one position is in the file, all are, or the rest would be elsewhere when it is opened again. */
  const placed = (json: JsonObject, points: Positions) => withPositions(json, new Map([...positions, ...points]));

  const mayLink = (from: End, to: End) => canLink(wiring.node(from.node), from.port, wiring.node(to.node), context);

  /** The link from a dragged port to the main port of a node, if it has one that fits. */
  function linkOnto(end: LooseEnd, id: string, within: Wiring): [End, End] | undefined {
    const node = within.node(id);
    const outputs = cardsOf(within).find((card) => card.id === id)?.outputs ?? [];
    const pairs = end.isOutput
      ? inputsOf(node, context).map((port): [End, End] => [end, { node: id, port }])
      : outputs.map(({ name }): [End, End] => [{ node: id, port: name }, end]);
    return pairs.find(([from, to]) => canLink(within.node(from.node), from.port, within.node(to.node), context));
  }

  function reveal(point: Point, size: { width: number; height: number }, frame: DOMRect | undefined) {
    if (frame === undefined) return;
    const start = flow.flowToScreenPosition(point);
    const end = flow.flowToScreenPosition({ x: point.x + size.width, y: point.y + size.height });
    const shift = (low: number, high: number, least: number, most: number) =>
      Math.max(least + 24 - low, Math.min(0, most - 24 - high));
    const { x, y, zoom } = flow.getViewport();
    const [dx, dy] = [shift(start.x, end.x, frame.left, frame.right), shift(start.y, end.y, frame.top, frame.bottom)];
    if (dx !== 0 || dy !== 0) void flow.setViewport({ x: x + dx, y: y + dy, zoom });
  }

  return {
    doc,
    analysis,
    graph,
    wiring,
    drawing,
    selection,
    selected,
    select,
    allArrows,
    showArrows,
    openVariable,
    setOpenVariable,
    mayLink,

    /** Shows in the panels what is at a place in the file. Gives the nodes there, or nothing if no panel has it. */
    selectAt([section, index]: JsonPath): string[] | undefined {
      const isIt = (item: { readonly index: number }) => item.index === index;
      const node = section === 'nodes' ? [...graph.nodes.values()].find(isIt) : undefined;
      const link = section === 'links' ? graph.links.find(isIt) : undefined;
      const variable = section === 'variables' ? graph.variables.find(isIt) : undefined;
      if (node !== undefined) select(onlyNodes([node.id]));
      else if (link !== undefined) select({ ...nothing, links: new Set([link.key]) });
      else if (variable !== undefined) setOpenVariable(variable.index);
      else return undefined;
      return node === undefined ? [] : [node.id];
    },

    /** Adds a node at a point of the canvas, or else to the right of the node that it is linked from. */
    addNode(type: string, point: Point | undefined, end: LooseEnd | undefined, frame: DOMRect | undefined) {
      const node = newNode(graph, type);
      let json = append(graph.json, 'nodes', [node]);
      const grown = new Wiring(readGraph(json), context);
      const link = end && graph.nodes.has(end.node) ? linkOnto(end, node.id, grown) : undefined;
      if (link !== undefined) json = addLink(json, ...link);
      const size = cardsOf(grown).at(-1) ?? { width: 0, height: 0 };
      const source = cards.find((card) => card.id === end?.node);
      const origin = { x: 0, y: 0 };
      const wanted = point ?? (source ? rightOf(source, positions.get(source.id) ?? origin) : origin);
      const shift = end?.isOutput === false ? size.width : 0;
      const place = freePlace(size, { x: wanted.x - shift, y: wanted.y }, cards, positions);
      doc.update(() => placed(json, new Map([[node.id, place]])));
      select(onlyNodes([node.id]));
      reveal(place, size, frame);
    },

    link(from: End, to: End, replaced?: string) {
      const old = graph.links.find((link) => link.key === replaced);
      doc.update((json) => (old === undefined ? addLink(json, from, to) : relink(json, old, from, to)));
    },

    linkToNode(end: LooseEnd, id: string) {
      const link = id === end.node ? undefined : linkOnto(end, id, wiring);
      if (link !== undefined) doc.update((json) => addLink(json, ...link));
    },

    move(points: Positions, mergeKey?: string) {
      doc.update((json) => placed(json, points), mergeKey);
    },

    renameNode(id: string, name: string) {
      const isPlaced = graph.positions.has(id);
      doc.update((json) => renameNode(isPlaced ? json : placed(json, new Map()), id, name));
      select(onlyNodes([name]));
    },

    removeSelection() {
      doc.update((json) => remove(json, selection.nodes, selection.links));
      select(nothing);
    },

    /** Lays out the selected nodes if there are several, and otherwise all. Gives whether it was all. */
    arrange(): boolean {
      const some = selected.length > 1 && selected.length < cards.length;
      const chosen = some ? cards.filter(({ id }) => selection.nodes.has(id)) : cards;
      const corner = some ? topLeft(chosen.flatMap(({ id }) => positions.get(id) ?? [])) : { x: 0, y: 0 };
      if (chosen.length > 0) doc.update((json) => placed(json, moved(arrange(chosen, links), corner)));
      return !some;
    },

    copy(): JsonObject {
      const { nodes, variables } = analysis.graph.json;
      const uses = nodes === graph.json.nodes && variables === graph.json.variables ? analysis.uses : undefined;
      return copyNodes(doc.path, graph, selection.nodes, positions, uses);
    },

    /** Without a point, the copy goes beneath its original. */
    paste(json: JsonObject, point?: Point) {
      const piece = new Wiring(readGraph(json), context);
      const pieceCards = cardsOf(piece);
      const points = placeAll(pieceCards, wiresOf(piece), piece.graph.positions);
      const corner = freePlace(extentOf(pieceCards, points), point ?? topLeft(points.values()), cards, positions);
      const pasted = pasteNodes(doc.path, placed(graph.json, new Map()), piece.graph, points, corner);
      doc.update(() => pasted.json);
      select(onlyNodes(pasted.ids));
    },
  };
}
