import { Graph, layout } from '@dagrejs/dagre';
import { topLeft } from '../model/clipboard';
import { groupBy, type Point, type Positions } from '../model/graph';
import type { Card, Port, Wire } from './cards';

const gap = { across: 56, down: 22 };

/** Each node's first link from the left, in the order of ports and then of the file. These make a forest. */
function spanningLinks(cards: readonly Card[], wires: readonly Wire[]): { order: Card[]; tree: Wire[] } {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const within = wires.filter(({ from, to }) => byId.has(from.node) && byId.has(to.node));
  const leaving = groupBy(within, (wire) => wire.from.node);
  const begins = (wire: Wire) => wire.to.port !== 'Abort' && wire.from.node !== wire.to.node;
  const reached = new Set(within.filter(begins).map((wire) => wire.to.node));
  const placed = new Set<Card>();
  const tree: Wire[] = [];
  const grow = (roots: readonly Card[]) => {
    const queue = roots.filter((card) => !placed.has(card));
    queue.forEach((card) => placed.add(card));
    for (const card of queue) {
      const row = (wire: Wire) => card.outputs.findIndex((port) => port.name === wire.from.port);
      for (const wire of (leaving.get(card.id) ?? []).filter(begins).sort((a, b) => row(a) - row(b))) {
        const child = byId.get(wire.to.node);
        if (child === undefined || placed.has(child)) continue;
        placed.add(child);
        queue.push(child);
        tree.push(wire);
      }
    }
  };
  grow(cards.filter((card) => !reached.has(card.id)));
  cards.forEach((card) => grow([card]));
  return { order: [...placed], tree };
}

/** Lays nodes out from left to right as trees. What one output pulses earlier is higher. */
export function arrange(cards: readonly Card[], wires: readonly Wire[]): Positions {
  const { order, tree } = spanningLinks(cards, wires);
  const roots = new Map<string, string>();
  const rootOf = (id: string) => roots.get(id) ?? id;
  for (const { from, to } of tree) roots.set(to.node, rootOf(from.node));
  const links = groupBy(tree, (wire) => rootOf(wire.from.node));
  const trees = [...groupBy(order, (card) => rootOf(card.id))].map(([root, members]) => {
    const points = arrangeTree(members, links.get(root) ?? []);
    return { points, ...extentOf(members, points) };
  });

  // Many trees go in several columns, to fill a window rather than make a strip.
  const area = trees.reduce((sum, { width, height }) => sum + width * height, 0);
  const tallest = Math.max(1200, Math.sqrt(area));
  const positions = new Map<string, Point>();
  let [x, y, widest] = [0, 0, 0];
  for (const { points, width, height } of trees) {
    if (y > 0 && y + height > tallest) [x, y, widest] = [x + widest + 2 * gap.across, 0, 0];
    moved(points, { x, y }).forEach((point, id) => positions.set(id, point));
    y += height + 2 * gap.down;
    widest = Math.max(widest, width);
  }
  return new Map(cards.map(({ id }) => [id, positions.get(id) ?? { x, y }]));
}

/** The size of the box around these cards. */
export function extentOf(cards: readonly Card[], positions: Positions) {
  const origin = topLeft(positions.values());
  const reach = (axis: 'x' | 'y', length: 'width' | 'height') =>
    Math.max(...cards.map((card) => (positions.get(card.id)?.[axis] ?? 0) + card[length])) - origin[axis];
  return { width: reach('x', 'width'), height: reach('y', 'height') };
}

function arrangeTree(order: readonly Card[], tree: readonly Wire[]): Positions {
  // Not ids, since dagre uses these as the keys of plain objects.
  const keys = new Map(order.map((card, index) => [card.id, `n${index}`]));
  const key = (id: string) => keys.get(id) ?? '';
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: gap.across, nodesep: gap.down, ranker: 'tight-tree' });
  const boxes = new Map(order.map((card) => [card, { width: card.width, height: card.height, x: 0, y: 0 }]));
  for (const [card, box] of boxes) graph.setNode(key(card.id), box);
  for (const { from, to } of tree) graph.setEdge(key(from.node), key(to.node), {});
  layout(graph, { disableOptimalOrderHeuristic: true });

  const places = new Map<string, Place>();
  for (const column of groupBy(boxes, ([, box]) => String(box.x)).values()) {
    const width = Math.max(...column.map(([card]) => card.width));
    let above: Place | undefined;
    for (const [card, { x, y }] of column.sort(([, a], [, b]) => a.y - b.y)) {
      const place = { card, x: Math.round(x - width / 2), y: Math.round(y - card.height / 2), above };
      if (above !== undefined) above.below = place;
      places.set(card.id, (above = place));
    }
  }
  straighten(places, tree);
  return places;
}

interface Place {
  readonly card: Card;
  readonly x: number;
  y: number;
  /** Its neighbours in its column. */
  readonly above: Place | undefined;
  below?: Place;
}

/** Dagre knows no ports, and lines up the middles of nodes. This levels each lone link where there is room. */
function straighten(places: ReadonlyMap<string, Place>, tree: readonly Wire[]) {
  const shift = (place: Place, by: number) => {
    const least = place.above === undefined ? -Infinity : place.above.y + place.above.card.height + gap.down;
    const most = (place.below?.y ?? Infinity) - gap.down - place.card.height;
    place.y = Math.max(least, Math.min(most, place.y + by));
  };
  const children = new Set(tree.map((wire) => wire.to.node));
  const lone = [...groupBy(tree, (wire) => wire.from.node).values()].filter((links) => links.length === 1).flat();
  // A node that moves makes room for its neighbour, so a later round gets further.
  for (const { from, to } of [...lone, ...lone, ...lone]) {
    const [parent, child] = [places.get(from.node), places.get(to.node)];
    if (parent === undefined || child === undefined) continue;
    const heightOf = (ports: readonly Port[], name: string) => ports.find((port) => port.name === name)?.y ?? 0;
    const slope = child.y + heightOf(child.card.inputs, to.port) - parent.y - heightOf(parent.card.outputs, from.port);
    if (children.has(from.node)) shift(child, -slope);
    else shift(parent, slope);
  }
}

export function moved(positions: Positions, corner: Point): Positions {
  const origin = topLeft(positions.values());
  return new Map(
    [...positions].map(([id, { x, y }]) => [id, { x: x - origin.x + corner.x, y: y - origin.y + corner.y }]),
  );
}

/** A position for every card: its own if it has one, and for the rest a layout beneath those. */
export function placeAll(cards: readonly Card[], wires: readonly Wire[], known: Positions): Positions {
  const positions = new Map<string, Point>();
  let bottom = -Infinity;
  for (const card of cards) {
    const point = known.get(card.id);
    if (point !== undefined) positions.set(card.id, point);
    bottom = Math.max(bottom, (point?.y ?? -Infinity) + card.height);
  }
  const rest = cards.filter((card) => !positions.has(card.id));
  if (rest.length === 0) return positions;
  const corner = positions.size === 0 ? { x: 0, y: 0 } : { x: topLeft(positions.values()).x, y: bottom + 2 * gap.down };
  return new Map([...positions, ...moved(arrange(rest, wires), corner)]);
}

/** The nearest place at or beneath `wanted` where a card of this size covers no other. */
export function freePlace(size: Pick<Card, 'width' | 'height'>, wanted: Point, cards: readonly Card[], at: Positions) {
  let y = wanted.y;
  const others = cards.flatMap((card) => {
    const point = at.get(card.id);
    return point === undefined ? [] : [{ ...card, ...point }];
  });
  for (const other of others.sort((a, b) => a.y - b.y)) {
    const overlaps = other.x < wanted.x + size.width && wanted.x < other.x + other.width;
    if (overlaps && other.y < y + size.height && y < other.y + other.height) y = other.y + other.height + gap.down;
  }
  return { x: wanted.x, y };
}

/** Where a node that follows this one goes. */
export const rightOf = (card: Card, point: Point): Point => ({ x: point.x + card.width + gap.across, y: point.y });
