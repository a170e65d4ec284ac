import {
  Background,
  Controls,
  ReactFlow,
  SelectionMode,
  useStore,
  type Connection,
  type EdgeChange,
  type FinalConnectionState,
  type NodeChange,
} from '@xyflow/react';
import { useCallback, useId, useMemo, useRef, useState, type CSSProperties } from 'react';
import type { End, Point, Positions } from '../model/graph';
import './canvas.css';
import { sizes, type Card, type Wire } from './cards';
import { BreakpointToggle, NodeCard, type CardNode } from './NodeCard';
import { NodeBlock, OverviewLinks } from './Overview';
import { useFlowItems, type Overlay, type Selection } from './useFlowItems';
import { useStable } from './useStable';
import { WireEdge, type WireData } from './WireEdge';

/** The port at which a drag began. */
export interface LooseEnd extends End {
  readonly isOutput: boolean;
}

export interface Editing {
  /** Moves with the same `mergeKey` are one step to undo. */
  move(positions: Positions, mergeKey?: string): void;
  canLink(from: End, to: End): boolean;
  /** `replaced` is the key of the link whose end was dragged. */
  link(from: End, to: End, replaced?: string): void;
  /** A drag ended on no port: on a node, or else on the empty canvas, at this point of the window. */
  drop(end: LooseEnd, node: string | undefined, point: Point): void;
  offerNodes(point: Point): void;
}

interface CanvasProps {
  readonly cards: readonly Card[];
  readonly wires: readonly Wire[];
  readonly positions: Positions;
  readonly selection: Selection;
  readonly onSelect: (change: (old: Selection) => Selection) => void;
  readonly onOpen: (id: string) => void;
  /** Without it the graph can only be looked at. */
  readonly editing?: Editing;
  readonly overlay?: Overlay;
  readonly onNodeClick?: ((id: string) => void) | undefined;
  readonly onToggleBreakpoint?: ((id: string) => void) | undefined;
}

export const fitOptions = { padding: 0.08, maxZoom: 1 };
const nodeTypes = { card: NodeCard, block: NodeBlock };
const edgeTypes = { wire: WireEdge };
/** Past this, nodes that are out of view leave the page. That saves time, but `Tab` cannot reach them. */
const manyNodes = 100;
const panButtons = [1, 2];
const multiSelectKeys = ['Shift', 'Control', 'Meta'];
const sizeVariables = Object.fromEntries(
  Object.entries(sizes).map(([name, size]) => [`--graph-${name}`, `${size}px`]),
) as CSSProperties;

function endsOf({ source, sourceHandle, target, targetHandle }: Connection | WireData): [End, End] {
  return [
    { node: source, port: sourceHandle ?? '' },
    { node: target, port: targetHandle ?? '' },
  ];
}

function withSelected(old: ReadonlySet<string>, changes: readonly (NodeChange | EdgeChange)[]): Set<string> {
  const ids = new Set(old);
  for (const change of changes) if (change.type === 'select') ids[change.selected ? 'add' : 'delete'](change.id);
  return ids;
}

/** Draws a graph. It needs a `ReactFlowProvider` above it. */
export function Canvas(props: CanvasProps) {
  const { cards, wires, positions, selection, onSelect, editing, overlay } = props;
  const isEditable = editing !== undefined;
  const isLarge = cards.length > manyNodes;
  const isFar = useStore((state) => state.transform[2] < (isLarge ? 0.4 : 0.2));
  const { nodes, edges } = useFlowItems(cards, wires, positions, selection, { isEditable, isFar }, overlay);
  // React Flow finds ports and patterns by ids, and other tabs are in the page too.
  const flowId = useId();
  const [fitsAtFirst] = useState(cards.length > 0);

  // A drag stays here until it ends, so that a frame touches neither the file nor the panels.
  const [dragged, setDragged] = useState<Positions>();
  const shown = useMemo(
    () =>
      dragged === undefined
        ? nodes
        : nodes.map((node) => {
            const position = dragged.get(node.id);
            return position === undefined ? node : { ...node, position, dragging: true };
          }),
    [nodes, dragged],
  );

  // React Flow hands these to every node and edge, which would all be drawn again for a new function.
  const onNodesChange = useStable((changes: NodeChange<CardNode>[]) => {
    if (changes.some((change) => change.type === 'select'))
      onSelect((old) => ({ ...old, nodes: withSelected(old.nodes, changes) }));
    const moves = changes.filter((change) => change.type === 'position');
    if (moves.length === 0) return;
    const points = new Map(moves.flatMap(({ id, position }) => (position === undefined ? [] : [[id, position]])));
    const goesOn = moves.some((move) => move.dragging);
    setDragged(goesOn ? points : undefined);
    if (!goesOn) editing?.move(points, dragged === undefined ? `keys ${[...points.keys()].join()}` : undefined);
  });
  const onEdgesChange = useCallback(
    (changes: EdgeChange[]) => onSelect((old) => ({ ...old, links: withSelected(old.links, changes) })),
    [onSelect],
  );
  const isReconnecting = useRef(false);
  const onReconnectStart = useCallback(() => (isReconnecting.current = true), []);
  const onReconnectEnd = useCallback(() => (isReconnecting.current = false), []);
  const onReconnect = useStable((old: WireData, next: Connection) => editing?.link(...endsOf(next), old.id));
  const onConnect = useStable((connection: Connection) => editing?.link(...endsOf(connection)));
  const isValidConnection = useStable((link: Connection | WireData) => editing?.canLink(...endsOf(link)) ?? false);
  const onConnectEnd = useStable((event: MouseEvent | TouchEvent, { isValid, fromHandle }: FinalConnectionState) => {
    const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
    if (isValid === true || fromHandle === null || pointer === undefined || isReconnecting.current) return;
    const beneath = document.elementFromPoint(pointer.clientX, pointer.clientY);
    if (!beneath?.closest('.graph-canvas')) return;
    editing?.drop(
      { node: fromHandle.nodeId, port: fromHandle.id ?? '', isOutput: fromHandle.type === 'source' },
      beneath.closest<HTMLElement>('[data-node]')?.dataset.node,
      { x: pointer.clientX, y: pointer.clientY },
    );
  });
  const onNodeClick = useStable((_: unknown, node: CardNode) => props.onNodeClick?.(node.id));
  const onNodeDoubleClick = useStable((_: unknown, node: CardNode) => props.onOpen(node.id));
  const toggleBreakpoint = useStable((id: string) => props.onToggleBreakpoint?.(id));

  return (
    <BreakpointToggle value={props.onToggleBreakpoint && toggleBreakpoint}>
      <ReactFlow
        id={flowId}
        className="graph-canvas"
        style={sizeVariables}
        colorMode="dark"
        nodes={shown}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onNodeClick={onNodeClick}
        onNodeDoubleClick={onNodeDoubleClick}
        onConnect={onConnect}
        onConnectEnd={onConnectEnd}
        onReconnect={onReconnect}
        onReconnectStart={onReconnectStart}
        onReconnectEnd={onReconnectEnd}
        isValidConnection={isValidConnection}
        onDoubleClick={({ target, clientX, clientY }) => {
          if (target instanceof Element && target.matches('.react-flow__pane'))
            editing?.offerNodes({ x: clientX, y: clientY });
        }}
        nodesDraggable={isEditable}
        nodesConnectable={isEditable}
        edgesFocusable={false}
        connectOnClick={false}
        selectionOnDrag={isEditable}
        selectionMode={SelectionMode.Partial}
        selectionKeyCode={null}
        multiSelectionKeyCode={multiSelectKeys}
        deleteKeyCode={null}
        panOnDrag={isEditable ? panButtons : true}
        zoomOnDoubleClick={false}
        onlyRenderVisibleElements={isLarge && !isFar}
        minZoom={0.05}
        maxZoom={2}
        fitView={fitsAtFirst}
        fitViewOptions={fitOptions}
      >
        {isFar ? (
          <OverviewLinks {...{ cards, wires, positions, dragged }} />
        ) : (
          <Background gap={20} size={1.4} color="var(--graph-dots)" />
        )}
        <Controls showInteractive={false} fitViewOptions={fitOptions} orientation="horizontal" />
      </ReactFlow>
    </BreakpointToggle>
  );
}
