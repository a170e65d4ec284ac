import { useMemo, useState } from 'react';
import { cardsOf, transitionsOf, wiresOf } from './canvas/cards';
import { placeAll } from './canvas/layout';
import type { Problems } from './model/findings';
import type { Point } from './model/graph';
import type { Wiring } from './model/wiring';

/** What the canvas draws of a graph. A transition's arrow shows on request, or while either end is selected. */
export function useDrawing(wiring: Wiring, selected: ReadonlySet<string>, allArrows: boolean, problems?: Problems) {
  const cards = useMemo(() => cardsOf(wiring, problems), [wiring, problems]);
  const links = useMemo(() => wiresOf(wiring, problems), [wiring, problems]);
  const transitions = useMemo(() => transitionsOf(wiring), [wiring]);
  const wires = useMemo(() => {
    const arrows = transitions.filter(({ from, to }) => allArrows || selected.has(from.node) || selected.has(to.node));
    return arrows.length === 0 ? links : [...links, ...arrows];
  }, [links, transitions, allArrows, selected]);

  // Nodes that the file does not place stay where they were first put, so an edit does not shuffle them.
  const [guessed] = useState(() => new Map<string, Point>());
  const positions = useMemo(() => {
    const stored = wiring.graph.positions;
    const all = placeAll(cards, links, new Map([...guessed, ...stored]));
    for (const [id, point] of all) if (!stored.has(id)) guessed.set(id, point);
    return all;
  }, [wiring, cards, links, guessed]);
  return { cards, links, wires, positions, hasTransitions: transitions.length > 0 };
}
