import { Maximize } from 'lucide-react';
import { type PointerEvent, useEffect, useRef, useState, type WheelEvent } from 'react';

import { type Camera, moved, scaled, visibleBox } from './camera';
import { Panel } from './controls';
import { Figure } from './Figure';
import { counted } from './names';
import type { Box, Owner, Shape } from './protocol';
import { useSize } from './useSize';

interface Props {
  title: string;
  shapes: readonly Shape[];
  /** Drawn dashed beneath: the run before an edit. */
  ghosts?: readonly Shape[];
  omitted: number;
  selected: Owner;
  /** Entities that differ. */
  marked?: ReadonlySet<Owner>;
  camera: Camera;
  onCamera: (change: (camera: Camera) => Camera) => void;
  onSelect: (owner: Owner) => void;
}

export function Stage({ title, shapes, ghosts = [], omitted, selected, marked, camera, onCamera, onSelect }: Props) {
  const { size, measure } = useSize();
  const drag = useRef<{ x: number; y: number; focus: Box; hasMoved: boolean }>(null);
  const [hidden, setHidden] = useState<ReadonlyMap<string, string>>(new Map());

  useEffect(() => {
    if (size) onCamera((old) => ({ ...old, aspect: size.width / size.height }));
  }, [size, onCamera]);

  const focus = camera.focus ?? [0, 0, 1, 1];
  const [left, , right, top] = visibleBox(focus, camera.aspect);
  const scale = (size?.width ?? 1) / (right - left);
  const project = (x: number, y: number): [number, number] => [(x - left) * scale, (top - y) * scale];
  const setFocus = (next: Box | null) => onCamera((old) => ({ ...old, focus: next }));

  const onPointerMove = (event: PointerEvent) => {
    const start = drag.current;
    if (!start || event.buttons !== 1) return;
    const [x, y] = [event.clientX - start.x, event.clientY - start.y];
    if (!start.hasMoved && Math.hypot(x, y) < 4) return;
    start.hasMoved = true;
    event.currentTarget.setPointerCapture(event.pointerId);
    setFocus(moved(start.focus, -x / scale, y / scale));
  };
  const onWheel = (event: WheelEvent) => {
    const corner = event.currentTarget.getBoundingClientRect();
    const at = [left + (event.clientX - corner.left) / scale, top - (event.clientY - corner.top) / scale] as const;
    setFocus(scaled(focus, Math.exp(event.deltaY / 600), at));
  };

  const layers = new Map([...shapes.map((shape) => [shape.layer, shape.color] as const).reverse(), ...hidden]);
  const toggle = (layer: string, color: string) => {
    const next = new Map(hidden);
    if (!next.delete(layer)) next.set(layer, color);
    setHidden(next);
  };
  // A label that several share tells nothing, and only the selected entity keeps it.
  const uses = new Map<string, number>();
  for (const { text } of shapes) uses.set(text, (uses.get(text) ?? 0) + 1);
  const isShown = (shape: Shape) =>
    !hidden.has(shape.layer) && (shape.kind !== 'label' || uses.get(shape.text) === 1 || shape.entity === selected);

  const keyOf = (shape: Shape) => `${shape.kind} ${shape.points.join()} ${shape.radius}`;
  const drawn = new Set(ghosts.length > 0 ? shapes.map(keyOf) : []);

  const tools = (
    <>
      {[...layers]
        .filter(([layer]) => layer !== '')
        .sort()
        .map(([layer, color]) => (
          <button
            key={layer}
            className="debug-layer"
            title={`Show or hide “${layer}”`}
            aria-pressed={!hidden.has(layer)}
            onClick={() => toggle(layer, color)}
          >
            <i style={{ background: color }} /> {layer}
          </button>
        ))}
      <button className="icon" aria-label="Reset the view" title="Reset the view" onClick={() => setFocus(null)}>
        <Maximize />
      </button>
    </>
  );

  return (
    <Panel title={title} className="debug-stage" tools={tools}>
      <div
        ref={measure}
        className="debug-surface"
        onPointerDown={(event) => (drag.current = { x: event.clientX, y: event.clientY, focus, hasMoved: false })}
        onPointerMove={onPointerMove}
        onPointerUp={() => (drag.current = null)}
        onWheel={onWheel}
      >
        {camera.focus && (
          <svg>
            <g className="debug-ghosts">
              {ghosts.map(
                (shape, index) =>
                  shape.kind !== 'label' &&
                  !drawn.has(keyOf(shape)) &&
                  isShown(shape) && (
                    <g key={index} color={shape.color}>
                      <Figure shape={shape} project={project} scale={scale} />
                    </g>
                  ),
              )}
            </g>
            {shapes.map(
              (shape, index) =>
                isShown(shape) && (
                  <g
                    key={index}
                    color={shape.color}
                    data-layer={shape.layer}
                    data-entity={shape.entity ?? undefined}
                    data-selected={shape.entity === selected}
                    data-marked={shape.entity !== null && marked?.has(shape.entity)}
                    onClick={() => shape.entity !== null && onSelect(shape.entity)}
                  >
                    <Figure shape={shape} project={project} scale={scale} />
                  </g>
                ),
            )}
          </svg>
        )}
        {omitted > 0 && camera.focus && <small>Zoom in to see {counted(omitted, 'more shape')}</small>}
      </div>
    </Panel>
  );
}
