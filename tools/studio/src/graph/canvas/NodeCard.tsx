import { Handle, Position, useUpdateNodeInternals, type HandleType, type Node, type NodeProps } from '@xyflow/react';
import { Ellipsis } from 'lucide-react';
import { createContext, memo, useContext, useEffect, useState } from 'react';
import { NodeIcon, tintOf } from '../NodeIcon';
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

/** What the style sheet colours a node by. */
export function stateAttributes({ card, active, pulsed, breakpoint }: CardNode['data']) {
  return {
    'data-node': card.id,
    'data-kind': tintOf(card.type, card.kind),
    'data-active': active || undefined,
    'data-pulsed': pulsed || undefined,
    'data-breakpoint': breakpoint || undefined,
    'data-invalid': card.problems.length > 0 || undefined,
  };
}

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

function ArrowEnd({ type, position }: { type: HandleType; position: Position }) {
  return (
    <Handle id={transitionPort} {...{ type, position }} isConnectable={false} className={`graph-anchor ${type}`} />
  );
}

function SpareOutputs({ id, ports }: { id: string; ports: readonly Port[] }) {
  const [isShown, setShown] = useState(false);
  const measurePorts = useUpdateNodeInternals();
  useEffect(() => {
    if (isShown) measurePorts(id);
  }, [isShown, id, measurePorts]);
  if (!isShown)
    return (
      <button
        className="graph-more nodrag"
        aria-label="More outputs"
        title="More outputs"
        onClick={() => setShown(true)}
      >
        <Ellipsis />
      </button>
    );
  return (
    <>
      <div className="graph-spare" style={{ height: ports.length * sizes.row + sizes.padding }} />
      {ports.map((port) => (
        <PortDot key={port.name} port={port} side="out" connectable />
      ))}
    </>
  );
}

function CardView({ data, connectable }: { data: CardNode['data']; connectable: boolean }) {
  const { card, open, breakpoint } = data;
  const toggleBreakpoint = useContext(BreakpointToggle);
  return (
    <div
      className="graph-card"
      {...stateAttributes(data)}
      data-plain={card.height === sizes.head || undefined}
      title={[card.description, ...card.problems].filter(Boolean).join('\n') || undefined}
    >
      <header>
        <NodeIcon type={card.type} kind={card.kind} />
        <b>{card.id}</b>
        <small>{card.subtitle}</small>
      </header>
      {card.lines.map(({ label, value }, index) => (
        <p key={index}>
          {label !== '' && <i>{label} </i>}
          {value}
        </p>
      ))}
      {card.windows.length > 0 && (
        <div className="graph-frames">
          {card.windows.map(({ start, length }, index) => (
            <i key={index} style={{ left: `${start * 100}%`, width: `${length * 100}%` }} />
          ))}
        </div>
      )}
      {open && card.spare.length > 0 && <SpareOutputs id={card.id} ports={card.spare} />}
      {card.inputs.map((port) => (
        <PortDot key={`in ${port.name}`} port={port} side="in" connectable={connectable} />
      ))}
      {card.outputs.map((port) => (
        <PortDot key={`out ${port.name}`} port={port} side="out" connectable={connectable} />
      ))}
      {card.type === 'StateMachineTransition' && <ArrowEnd type="source" position={Position.Left} />}
      {card.type === 'StateMachineState' && <ArrowEnd type="target" position={Position.Right} />}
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
