import { getBezierPath, getSmoothStepPath, type Edge, type EdgeProps } from '@xyflow/react';
import { memo } from 'react';
import type { Wire } from './cards';

export type WireData = Edge<{
  readonly wire: Wire;
  readonly pulsed: boolean;
  /** How far the source node reaches above and below the port. */
  readonly above: number;
  readonly below: number;
}>;

function pathOf(props: EdgeProps<WireData>, { wire, above, below }: NonNullable<WireData['data']>): string {
  const { sourceX, sourceY, targetX, targetY } = props;
  const steps = { ...props, borderRadius: 10, offset: 12 };
  if (wire.kind === 'member') return getSmoothStepPath(steps)[0];
  if (wire.kind === 'transition' || targetX > sourceX) return getBezierPath(props)[0];
  // A curve back to the left would hide behind its own node, so it goes around that.
  const centerY = targetY < sourceY - above ? sourceY - above - 11 : sourceY + below + 11;
  return getSmoothStepPath({ ...steps, centerY })[0];
}

export const WireEdge = memo(function WireEdge(props: EdgeProps<WireData>) {
  if (props.data === undefined) return null;
  const { wire, pulsed } = props.data;
  const path = pathOf(props, props.data);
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
      {wire.kind === 'transition' && <path className="arrow" d={`M${props.targetX - 4} ${props.targetY}l10-5v10z`} />}
    </g>
  );
});
