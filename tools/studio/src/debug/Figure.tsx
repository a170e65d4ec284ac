import type { Shape } from './protocol';

type Point = [x: number, y: number];

interface Props {
  shape: Shape;
  /** From the game's units to pixels. */
  project: (x: number, y: number) => Point;
  /** Pixels to a unit. */
  scale: number;
}

/** Two sides, joined by half circles. */
function capsulePath([x1, y1]: Point, [x2, y2]: Point, radius: number) {
  const angle = Math.atan2(y2 - y1, x2 - x1);
  const [x, y] = [radius * Math.sin(angle), -radius * Math.cos(angle)];
  const arc = `A ${radius} ${radius} 0 0 1`;
  return `M ${x1 + x} ${y1 + y} L ${x2 + x} ${y2 + y} ${arc} ${x2 - x} ${y2 - y} L ${x1 - x} ${y1 - y} ${arc} ${x1 + x} ${y1 + y} Z`;
}

/** One debug shape as SVG. It takes clicks within its true outline, and not within its bounds. */
export function Figure({ shape, project, scale }: Props) {
  const first = project(shape.points[0], shape.points[1]);
  const points = shape.points.flatMap((x, index) =>
    index % 2 === 0 ? [project(x, shape.points[index + 1] ?? 0)] : [],
  );
  const second = points[1] ?? first;
  const [[x1, y1], [x2, y2]] = [first, second];
  switch (shape.kind) {
    case 'box':
      return <rect x={x1} y={y2} width={x2 - x1} height={y1 - y2} />;
    case 'circle':
      return <circle cx={x1} cy={y1} r={shape.radius * scale} />;
    case 'line':
      // A line is too thin to click, so a wider one that is not seen lies over it.
      return (
        <>
          <line x1={x1} y1={y1} x2={x2} y2={y2} />
          <path d={`M ${x1} ${y1} L ${x2} ${y2}`} stroke="transparent" strokeWidth={7} />
        </>
      );
    case 'capsule':
      return <path d={capsulePath(first, second, shape.radius * scale)} />;
    case 'polygon':
      return <polygon points={points.join(' ')} />;
    case 'label':
      return (
        <text x={x1} y={y1 - 6}>
          {shape.text}
        </text>
      );
  }
}
