import { Handle, Position, type Node, type NodeProps } from '@xyflow/react';
import { createContext, memo, useContext } from 'react';
import { NodeIcon } from '../NodeIcon';
import { sizes, transitionPort, type Card, type Port } from './cards';

export type CardNode = Node<{
  readonly card: Card;
  /** Whether it is the only selected node, and so offers its spare outputs. */
  readonly open: boolean;
  readonly active: boolean;
  readonly pulsed: boolean;
  readonly breakpoint: boolean;
}>;

/** If there is one, every node has a dot that calls it. */
export const BreakpointToggle = createContext<((id: string) => void) | undefined>(undefined);

function PortDot({ port, side, connectable }: { port: Port; side: 'in' | 'out'; connectable: boolean }) {
  return (
    <Handle
      id={port.name}
      type={side === 'in' ? 'target' : 'source'}
      position={side === 'in' ? Position.Left : Position.Right}
      isConnectable={connectable}
      className={`graph-port ${side} ${port.kind}${port.linked ? ' linked' : ''}`}
      style={{ top: port.y }}
      title={port.kind === 'scope' ? `${port.name}: what it begins ends when this scope closes` : port.name}
    >
      {port.y > sizes.head && <span>{port.name}</span>}
    </Handle>
  );
}

function CardView({ data, connectable }: { data: CardNode['data']; connectable: boolean }) {
  const { card, open, active, pulsed, breakpoint } = data;
  const toggleBreakpoint = useContext(BreakpointToggle);
  const spare = open ? card.spare : [];
  return (
    <div
      className="graph-card"
      data-node={card.id}
      data-kind={card.kind}
      data-plain={card.height === sizes.head || undefined}
      data-active={active || undefined}
      data-pulsed={pulsed || undefined}
      data-breakpoint={breakpoint || undefined}
      data-invalid={card.problems.length > 0 || undefined}
      title={[card.description, ...card.problems].filter(Boolean).join('\n') || undefined}
    >
      <header>
        <NodeIcon type={card.type} kind={card.kind} />
        <b>{card.id}</b>
        <small>{card.initial ? 'Initial state' : card.type.replace(/^StateMachine(?=.)/, '')}</small>
      </header>
      {card.lines.map(({ label, value }, index) => (
        <p key={index}>
          {label !== '' && <i>{label} </i>}
          {value}
        </p>
      ))}
      {spare.length > 0 && <div className="graph-spare" style={{ height: spare.length * sizes.row + sizes.padding }} />}
      {card.inputs.map((port) => (
        <PortDot key={`in ${port.name}`} port={port} side="in" connectable={connectable} />
      ))}
      {[...card.outputs, ...spare].map((port) => (
        <PortDot key={`out ${port.name}`} port={port} side="out" connectable={connectable} />
      ))}
      {card.type === 'StateMachineTransition' && (
        <Handle
          id={transitionPort}
          type="source"
          position={Position.Right}
          isConnectable={false}
          className="graph-anchor"
        />
      )}
      {card.problems.length > 0 && <span className="graph-badge">{card.problems.length}</span>}
      {toggleBreakpoint !== undefined && (
        <button
          className="graph-breakpoint nodrag"
          aria-label={`Break on ${card.id}`}
          aria-pressed={breakpoint}
          onDoubleClick={(event) => event.stopPropagation()}
          onClick={(event) => {
            event.stopPropagation();
            toggleBreakpoint(card.id);
          }}
        />
      )}
    </div>
  );
}

/** Moving a node changes its props on every frame, but nothing that is drawn in it. */
export const NodeCard = memo(
  function NodeCard({ data, isConnectable }: NodeProps<CardNode>) {
    return <CardView data={data} connectable={isConnectable} />;
  },
  (a, b) => a.data === b.data && a.isConnectable === b.isConnectable,
);
