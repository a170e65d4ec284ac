import dagre from '@dagrejs/dagre';

import { printJson } from '../json/print';
import { asObject, asString, type JsonObject, startsWith } from '../json/value';
import { type State, statesIn, stepOf, targetOf, transitionsOf } from './model';

export interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {
  state: State;
  subtitle: string;
  /** The transitions that no arrow can show: pops, and those to itself or to a state around or within it. */
  notes: string[];
}

export interface Arrow {
  from: State;
  to: State;
  label: string;
  pushes: boolean;
  points: Point[];
  labelAt: Point;
}

export interface Drawing {
  /** Outer ones first. */
  boxes: Box[];
  arrows: Arrow[];
}

const padding = 18;
const lineHeight = 17;
const characterWidth = 6.8;

function labelOf(transition: JsonObject): string {
  const [guard, effect] = [transition.if, transition.do].map((part) => asString(asObject(part).type));
  return [asString(transition.on), guard && `[${guard}]`, effect && `/ ${effect}`].filter(Boolean).join(' ');
}

function subtitleOf({ value }: State): string {
  return [asString(value.type), value.timeout !== undefined && `${printJson(value.timeout)} ticks`]
    .filter(Boolean)
    .join(' · ');
}

/** The point of the box's edge that is nearest to one outside, kept off the corners. */
function onEdge(box: Box, { x, y }: Point): Point {
  const within = (value: number, start: number, length: number, margin: number) =>
    Math.min(Math.max(value, start + margin), start + length - margin);
  if (y <= box.y || y >= box.y + box.height)
    return { x: within(x, box.x, box.width, 16), y: within(y, box.y, box.height, 0) };
  return { x: within(x, box.x, box.width, 0), y: within(y, box.y, box.height, 12) };
}

function shift({ boxes, arrows }: Drawing, by: Point): void {
  for (const point of [...boxes, ...arrows.flatMap((arrow) => [...arrow.points, arrow.labelAt])]) {
    point.x += by.x;
    point.y += by.y;
  }
}

class Layout {
  private readonly arrows: Arrow[] = [];
  private readonly notes = new Map<State, string[]>();

  constructor(root: State) {
    const states = statesIn(root);
    for (const from of states) {
      const notes: string[] = [];
      for (const transition of transitionsOf(from)) {
        const [label, step] = [labelOf(transition), stepOf(transition)];
        const to = step === 'pop' ? undefined : states.find(({ name }) => name === targetOf(transition));
        if (to && !startsWith(to.path, from.path) && !startsWith(from.path, to.path))
          this.arrows.push({ from, to, label, pushes: step === 'push', points: [], labelAt: { x: 0, y: 0 } });
        else notes.push([label, '→', step !== 'to' && step, targetOf(transition)].filter(Boolean).join(' '));
      }
      this.notes.set(from, notes);
    }
  }

  /** dagre cannot end an edge on a cluster, so each state's children are laid out alone, from the inside outwards. */
  children(parent: State): Drawing & Size {
    if (parent.children.length === 0) return { boxes: [], arrows: [], width: 0, height: 0 };
    const graph = new dagre.graphlib.Graph({ multigraph: true });
    graph.setGraph({ nodesep: 36, ranksep: 56, edgesep: 18 });
    const children = parent.children
      .toSorted((a, b) => Number(b.isInitial) - Number(a.isInitial))
      .map((state) => {
        const drawing = this.state(state);
        const node = { ...drawing.boxes[0], x: 0, y: 0 } as Point & Size;
        graph.setNode(state.id, node);
        return { drawing, node };
      });
    const holderOf = (state: State) => parent.children.find((child) => startsWith(state.path, child.path))?.id;
    const edges = this.arrows.flatMap((arrow, index) => {
      const [from, to] = [holderOf(arrow.from), holderOf(arrow.to)];
      if (from === undefined || to === undefined || from === to) return [];
      const edge = {
        width: arrow.label.length * characterWidth + 8,
        height: lineHeight,
        labelpos: 'c',
        x: 0,
        y: 0,
        points: [] as Point[],
      };
      graph.setEdge(from, to, edge, String(index));
      return [{ arrow, edge }];
    });
    dagre.layout(graph);

    for (const { drawing, node } of children)
      shift(drawing, { x: node.x - node.width / 2, y: node.y - node.height / 2 });
    const boxes = children.flatMap(({ drawing }) => drawing.boxes);
    const arrows = edges.map(({ arrow, edge }) => {
      const middle = edge.points.slice(1, -1);
      const end = (state: State, towards: Point = edge) =>
        boxes.filter((box) => box.state === state).map((box) => onEdge(box, towards));
      const points = [
        ...end(arrow.from, middle[0]),
        ...middle.map(({ x, y }) => ({ x, y })),
        ...end(arrow.to, middle.at(-1)),
      ];
      return { ...arrow, points, labelAt: { x: edge.x, y: edge.y } };
    });
    const { width = 0, height = 0 } = graph.graph() as Partial<Size>;
    return { boxes, arrows: [...children.flatMap(({ drawing }) => drawing.arrows), ...arrows], width, height };
  }

  /** Its own box comes first, at the origin. */
  private state(state: State): Drawing {
    const subtitle = subtitleOf(state);
    const notes = this.notes.get(state) ?? [];
    const lines = [subtitle, ...notes].filter(Boolean);
    const textWidth = Math.max(state.name.length * 8.6 + 16, ...lines.map((line) => line.length * characterWidth));
    const textHeight = 38 + lines.length * lineHeight;
    const inner = this.children(state);
    const width = Math.max(Math.min(Math.max(textWidth + 28, 120), 340), inner.width + 2 * padding);
    shift(inner, { x: (width - inner.width) / 2, y: textHeight });
    const height = textHeight + (inner.height > 0 ? inner.height + padding : 0);
    return { boxes: [{ state, subtitle, notes, x: 0, y: 0, width, height }, ...inner.boxes], arrows: inner.arrows };
  }
}

export function drawMachine(root: State): Drawing & Size {
  return new Layout(root).children(root);
}
