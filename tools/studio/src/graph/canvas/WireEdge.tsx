import { getBezierPath, getSmoothStepPath, type Edge, type EdgeProps } from '@xyflow/react';
import { memo } from 'react';
import type { Wire } from './cards';

export type WireData = Edge<{ readonly wire: Wire; readonly pulsed: boolean }>;

function pathOf(props: EdgeProps<WireData>, kind: Wire['kind']): string {
  if (kind === 'member') return getSmoothStepPath({ ...props, borderRadius: 10, offset: 12 })[0];
  if (props.targetX > props.sourceX) return getBezierPath(props)[0];
  // A curve back to the left would hide behind its own nodes.
  const { sourceX, sourceY, targetX, targetY } = props;
  const centerY = sourceY < targetY - 80 ? targetY - 31 : Math.min(sourceY, targetY) - 31;
  const offset = kind === 'transition' ? 18 : 12;
  return getSmoothStepPath({ ...props, borderRadius: 10, offset, centerX: (sourceX + targetX) / 2, centerY })[0];
}

export const WireEdge = memo(function WireEdge(props: EdgeProps<WireData>) {
  if (props.data === undefined) return null;
  const { wire, pulsed } = props.data;
  const path = pathOf(props, wire.kind);
  return (
    <g
      className="graph-wire"
      data-link={wire.key}
      data-kind={wire.kind}
      data-pulsed={pulsed || undefined}
      data-invalid={wire.problem !== undefined || undefined}
    >
      <title>{wire.problem ?? wire.key}</title>
      <path className="reach" d={path} />
      {wire.kind === 'scope' && <path className="band" d={path} />}
      <path className="line" d={path} />
      {wire.kind === 'transition' && <path className="arrow" d={`M${props.targetX + 1} ${props.targetY}l-9-5v10z`} />}
    </g>
  );
});
