import { ViewportPortal, type NodeProps } from '@xyflow/react';
import { memo, useMemo } from 'react';
import { groupBy, type Positions } from '../model/graph';
import type { Card, Wire } from './cards';
import { stateAttributes, type CardNode } from './NodeCard';

// From afar neither text nor ports can be made out. A node is then one element, and all links of a kind are one path.

export const NodeBlock = memo(
  function NodeBlock({ data }: NodeProps<CardNode>) {
    return <div className="graph-card block" {...stateAttributes(data)} title={data.card.id} />;
  },
  (a, b) => a.data === b.data,
);

interface LinksProps {
  readonly cards: ReadonlyMap<string, Card>;
  readonly wires: readonly Wire[];
  readonly positions: Positions;
  readonly dragged?: Positions | undefined;
}

const Links = memo(function Links({ cards, wires, positions, dragged }: LinksProps) {
  const segment = ({ from, to }: Wire) => {
    const [source, target] = [cards.get(from.node), cards.get(to.node)];
    const [start, end] = [from.node, to.node].map((id) => dragged?.get(id) ?? positions.get(id));
    if (!source || !target || !start || !end) return '';
    const startY = start.y + (source.outputs.find(({ name }) => name === from.port)?.y ?? 0);
    const endY = end.y + (target.inputs.find(({ name }) => name === to.port)?.y ?? 0);
    return `M${start.x + source.width} ${startY}L${end.x} ${endY}`;
  };
  return (
    <svg className="graph-overview">
      {[...groupBy(wires, (wire) => wire.kind)].map(([kind, group]) => (
        <g key={kind} className="graph-wire" data-kind={kind}>
          <path className="line" d={group.map(segment).join('')} />
        </g>
      ))}
    </svg>
  );
});

/** Only the links of dragged nodes are drawn again during a drag. */
export function OverviewLinks({
  cards,
  wires,
  positions,
  dragged,
}: Omit<LinksProps, 'cards'> & { cards: readonly Card[] }) {
  const byId = useMemo(() => new Map(cards.map((card) => [card.id, card])), [cards]);
  const draggedIds = JSON.stringify([...(dragged?.keys() ?? [])]);
  const [still, moving] = useMemo(() => {
    const ids = new Set(JSON.parse(draggedIds) as string[]);
    const moves = ({ from, to }: Wire) => ids.has(from.node) || ids.has(to.node);
    return [wires.filter((wire) => !moves(wire)), wires.filter(moves)];
  }, [wires, draggedIds]);
  return (
    <ViewportPortal>
      <Links cards={byId} wires={still} positions={positions} />
      <Links cards={byId} wires={moving} positions={positions} dragged={dragged} />
    </ViewportPortal>
  );
}
