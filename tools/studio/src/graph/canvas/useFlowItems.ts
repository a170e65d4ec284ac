import { Position, type NodeHandle } from '@xyflow/react';
import { useMemo, useState } from 'react';
import { endText, type Positions } from '../model/graph';
import { sizes, transitionPort, type Card, type Wire } from './cards';
import type { CardNode } from './NodeCard';
import type { WireData } from './WireEdge';

export interface Selection {
  readonly nodes: ReadonlySet<string>;
  readonly links: ReadonlySet<string>;
}

export const nothing: Selection = { nodes: new Set(), links: new Set() };
export const onlyNodes = (ids: Iterable<string>): Selection => ({ nodes: new Set(ids), links: new Set() });

/** What a debugger shows on a graph, by the ids of that file. */
export interface Overlay {
  readonly active: ReadonlySet<string>;
  /** Outputs, as `id.Port`. */
  readonly pulsed: ReadonlySet<string>;
  readonly breakpoints: ReadonlySet<string>;
}

const portSize = 10;

function handlesOf(card: Card): NodeHandle[] {
  const handle = (id: string, y: number, isInput: boolean, isLeft = isInput): NodeHandle => ({
    id,
    type: isInput ? 'target' : 'source',
    position: isLeft ? Position.Left : Position.Right,
    x: (isLeft ? 0 : card.width) - portSize / 2,
    y: y - portSize / 2,
    width: portSize,
    height: portSize,
  });
  return [
    ...card.inputs.map(({ name, y }) => handle(name, y, true)),
    ...[...card.outputs, ...card.spare].map(({ name, y }) => handle(name, y, false)),
    ...(card.type === 'StateMachineTransition' ? [handle(transitionPort, sizes.head + 14, false, true)] : []),
    ...(card.type === 'StateMachineState' ? [handle(transitionPort, sizes.head / 2, true, false)] : []),
  ];
}

/** React Flow skips an item only if it gets the same object again, so each one that is unchanged is kept. */
function useKept<T extends { readonly id: string }>(items: readonly T[]): T[] {
  const [known] = useState(() => new Map<string, { text: string; item: T }>());
  return useMemo(() => {
    const kept = items.map((item) => {
      const [text, old] = [JSON.stringify(item), known.get(item.id)];
      return old?.text === text ? old : { text, item };
    });
    known.clear();
    kept.forEach((entry) => known.set(entry.item.id, entry));
    return kept.map((entry) => entry.item);
  }, [items, known]);
}

/** The nodes and edges that React Flow draws. */
export function useFlowItems(
  cards: readonly Card[],
  wires: readonly Wire[],
  positions: Positions,
  selection: Selection,
  { isEditable, isFar }: { readonly isEditable: boolean; readonly isFar: boolean },
  overlay?: Overlay,
) {
  const nodes = useMemo(() => {
    const fired = wires.filter((wire) => overlay?.pulsed.has(endText(wire.from)));
    const receivers = new Set(fired.map((wire) => wire.to.node));
    return cards.map((card): CardNode => {
      const { id, width, height } = card;
      const selected = selection.nodes.has(id);
      const pulses = [...card.outputs, ...card.spare].some(({ name }) => overlay?.pulsed.has(`${id}.${name}`));
      return {
        id,
        type: isFar ? 'block' : 'card',
        position: positions.get(id) ?? { x: 0, y: 0 },
        width,
        height,
        measured: { width, height },
        handles: handlesOf(card),
        selected,
        ariaLabel: `${card.type} ${id}`,
        data: {
          card,
          open: isEditable && selected && selection.nodes.size === 1,
          active: overlay?.active.has(id) ?? false,
          pulsed: pulses || receivers.has(id),
          breakpoint: overlay?.breakpoints.has(id) ?? false,
        },
      };
    });
  }, [cards, wires, positions, selection.nodes, isEditable, isFar, overlay]);
  const edges = useMemo(() => {
    const byId = new Map(cards.map((card) => [card.id, card]));
    return (isFar ? [] : wires).map((wire): WireData => {
      const isLink = isEditable && wire.kind !== 'transition';
      const source = byId.get(wire.from.node);
      const above = source?.outputs.find(({ name }) => name === wire.from.port)?.y ?? 0;
      return {
        id: wire.key,
        type: 'wire',
        source: wire.from.node,
        sourceHandle: wire.from.port,
        target: wire.to.node,
        targetHandle: wire.to.port,
        selected: selection.links.has(wire.key),
        selectable: isLink,
        reconnectable: isLink && selection.links.has(wire.key),
        zIndex: wire.kind === 'transition' ? 1 : 0,
        ariaLabel: wire.key,
        data: {
          wire,
          pulsed: overlay?.pulsed.has(endText(wire.from)) ?? false,
          above,
          below: (source?.height ?? 0) - above,
        },
      };
    });
  }, [cards, wires, selection.links, isEditable, isFar, overlay]);
  return { nodes: useKept(nodes), edges: useKept(edges) };
}
