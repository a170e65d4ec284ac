import {
  Background,
  Controls,
  type Node,
  type NodeProps,
  ReactFlow,
  useReactFlow,
  useStore,
  ViewportPortal,
} from '@xyflow/react';
import { useEffect, useId, useMemo } from 'react';

import type { JsonPath } from '../json/value';
import { type Arrow, type Box, drawMachine, type Point } from './layout';
import type { State } from './model';

type StateNode = Node<{ box: Box; isFaulty: boolean }>;

function StateBox({ data: { box, isFaulty }, selected }: NodeProps<StateNode>) {
  const { state, subtitle, notes } = box;
  const traits = [
    state.children.length > 0 && 'parent',
    state.isInitial && 'initial',
    selected && 'chosen',
    isFaulty && 'faulty',
  ];
  return (
    <div className={['machine-box', ...traits.filter(Boolean)].join(' ')}>
      <strong>{state.name}</strong>
      {subtitle && <span>{subtitle}</span>}
      {notes.map((note, index) => (
        <span key={index} className="machine-note">
          {note}
        </span>
      ))}
    </div>
  );
}

const nodeTypes = { state: StateBox };

/** It passes through every point, and is upright at each, as the layout flows downwards. */
function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const before = points[index - 1];
      const middle = before ? (before.y + y) / 2 : 0;
      return before ? `C${before.x},${middle} ${x},${middle} ${x},${y}` : `M${x},${y}`;
    })
    .join(' ');
}

function Arrows({ arrows, selected }: { arrows: readonly Arrow[]; selected: State }) {
  const head = useId();
  return (
    <svg className="machine-arrows">
      {['plain', 'chosen'].map((look) => (
        <marker
          key={look}
          id={head + look}
          className={look}
          viewBox="0 0 10 10"
          refX="9"
          refY="5"
          markerUnits="userSpaceOnUse"
          markerWidth="9"
          markerHeight="9"
          orient="auto"
        >
          <polygon points="0,0 10,5 0,10" />
        </marker>
      ))}
      {arrows.map(({ from, to, label, pushes, points, labelAt }, index) => {
        const look = from === selected ? 'chosen' : 'plain';
        return (
          <g key={index} className={look} role="img" aria-label={`${from.name} to ${to.name}`}>
            <path
              d={curveThrough(points)}
              strokeDasharray={pushes ? '5 4' : undefined}
              markerEnd={`url(#${head}${look})`}
            />
            <text {...labelAt}>{label}</text>
          </g>
        );
      })}
    </svg>
  );
}

/** Shows the whole drawing again whenever its size or the pane's changes. */
function KeepInView({ width, height }: { width: number; height: number }) {
  const { setViewport } = useReactFlow();
  const paneWidth = useStore((pane) => pane.width);
  const paneHeight = useStore((pane) => pane.height);
  const isReady = useStore((pane) => pane.panZoom !== null);
  useEffect(() => {
    const zoom = Math.max(0.1, Math.min(1.2, (paneWidth - 48) / width, (paneHeight - 48) / height));
    if (isReady) void setViewport({ zoom, x: (paneWidth - width * zoom) / 2, y: (paneHeight - height * zoom) / 2 });
  }, [width, height, paneWidth, paneHeight, isReady, setViewport]);
  return null;
}

interface Props {
  root: State;
  selected: State;
  faulty: ReadonlySet<string>;
  onSelect: (path: JsonPath) => void;
}

export function Diagram({ root, selected, faulty, onSelect }: Props) {
  const { boxes, arrows, width, height } = useMemo(() => drawMachine(root), [root]);
  const nodes = boxes.map((box): StateNode => ({
    id: box.state.id,
    type: 'state',
    position: { x: box.x, y: box.y },
    width: box.width,
    height: box.height,
    measured: { width: box.width, height: box.height },
    selected: box.state === selected,
    data: { box, isFaulty: faulty.has(box.state.id) },
  }));
  return (
    <section className="machine-diagram" aria-label="Diagram">
      <ReactFlow
        id={useId()}
        colorMode="dark"
        nodes={nodes}
        nodeTypes={nodeTypes}
        nodesDraggable={false}
        nodesFocusable={false}
        elevateNodesOnSelect={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        minZoom={0.1}
        onNodeClick={(_, node) => onSelect(node.data.box.state.path)}
        onPaneClick={() => onSelect([])}
      >
        <Background gap={22} />
        <Controls showInteractive={false} />
        <ViewportPortal>
          <Arrows arrows={arrows} selected={selected} />
        </ViewportPortal>
        <KeepInView width={width} height={height} />
      </ReactFlow>
    </section>
  );
}
