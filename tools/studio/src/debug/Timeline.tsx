import { ZoomIn, ZoomOut } from 'lucide-react';
import { Fragment, type PointerEvent } from 'react';

import { hueStyle } from './controls';
import { clamp, graphTitle } from './names';
import type { Lane, Owner, Status } from './protocol';
import type { Cursor } from './useCursor';

/** The ticks that the lanes show. */
export interface Stretch {
  from: number;
  length: number;
}

const shortest = 30;
const longest = 7680;

/** Stays where it is while it holds the tick, and otherwise turns a page. */
export function stretchAround(stretch: Stretch, tick: number, { first, last, finished }: Status): Stretch {
  const holds = tick >= stretch.from && tick < stretch.from + stretch.length;
  const from = holds ? stretch.from : tick - Math.floor(stretch.length / 2);
  return { from: Math.max(first, finished ? Math.min(from, last + 1 - stretch.length) : from), length: stretch.length };
}

function marksOf({ from, length }: Stretch): number[] {
  const gap = [5, 10, 30, 60, 120, 300, 600].find((ticks) => length / ticks <= 14) ?? 1200;
  const start = Math.ceil(from / gap) * gap;
  return Array.from({ length: Math.ceil((from + length - start) / gap) }, (_, index) => start + index * gap);
}

function laneTitle(lane: Lane): string {
  // A timeline's windows are `move#1`, and what they hold `move#1#Attack`.
  const node = lane.node.replace(/^.*#\d+#/, 'holds ').replace('#', ', window ');
  if (lane.graph) return `${graphTitle(lane.graph)} › ${node}`;
  return lane.isOther ? 'before the edit' : lane.name;
}

interface Props {
  cursor: Cursor;
  status: Status;
  lanes: readonly Lane[];
  stretch: Stretch;
  onStretch: (stretch: Stretch) => void;
  onSelect: (owner: Owner) => void;
}

export function Timeline({ cursor, status, lanes, stretch, onStretch, onSelect }: Props) {
  const { first, last, reached, lanesEnd } = status;
  const differs = status.comparison?.tick ?? null;
  const percent = (ticks: number, of: number) => `${(100 * ticks) / of}%`;
  const placeIn = (within: Stretch, from: number, to: number) => {
    const start = clamp(from - within.from, 0, within.length);
    const end = clamp(to + 1 - within.from, 0, within.length);
    return { left: percent(start, within.length), width: percent(end - start, within.length) };
  };
  const whole = { from: first, length: last - first + 1 };

  const zoom = (factor: number) => {
    const length = clamp(stretch.length * factor, shortest, longest);
    onStretch({ from: cursor.tick - Math.floor(length / 2), length });
  };
  const scrub = (event: PointerEvent<HTMLElement>) => {
    if (event.type === 'pointerdown' && event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const offset = clamp(Math.floor(((event.clientX - left) / width) * stretch.length), 0, stretch.length - 1);
    cursor.go(clamp(stretch.from + offset, first, last));
  };
  const scrubbing = { onPointerDown: scrub, onPointerMove: scrub };

  return (
    <section className="debug-timeline" aria-label="Timeline">
      <div className="debug-timeline-row">
        <header>
          <h3>Timeline</h3>
          <button className="icon" aria-label="Zoom out" disabled={stretch.length >= longest} onClick={() => zoom(2)}>
            <ZoomOut />
          </button>
          <button className="icon" aria-label="Zoom in" disabled={stretch.length <= shortest} onClick={() => zoom(0.5)}>
            <ZoomIn />
          </button>
        </header>
        <div className="debug-overview">
          <i className="debug-reached" style={placeIn(whole, first, reached)} />
          <i className="debug-shown" style={placeIn(whole, stretch.from, stretch.from + stretch.length - 1)} />
          {differs !== null && <i className="debug-parting" style={{ left: placeIn(whole, differs, differs).left }} />}
          <input
            type="range"
            aria-label="Scrub"
            min={first}
            max={last}
            value={cursor.tick}
            onChange={(event) => cursor.go(event.target.valueAsNumber)}
          />
        </div>
      </div>
      <div className="debug-lanes">
        <div className="debug-timeline-row">
          <small>{lanesEnd !== null && `Too many states after tick ${lanesEnd}`}</small>
          <div className="debug-ruler" {...scrubbing}>
            {marksOf(stretch).map((mark) => (
              <span key={mark} style={{ left: placeIn(stretch, mark, mark).left }}>
                {mark}
              </span>
            ))}
          </div>
          {lanes.map((lane) => (
            <Fragment key={[lane.entity, lane.graph, lane.node, lane.isOther].join()}>
              <button className="row" data-minor={lane.isOther || !!lane.graph} onClick={() => onSelect(lane.entity)}>
                <span>{laneTitle(lane)}</span>
                {!lane.isOther && !lane.graph && <small>{lane.entity}</small>}
              </button>
              <div className="debug-lane" role="group" aria-label={laneTitle(lane)} {...scrubbing}>
                {lane.spans.map(([from, to, name]) => (
                  <span
                    key={from}
                    data-other={lane.isOther}
                    title={`${name || lane.node}: ticks ${from} to ${to}`}
                    style={{ ...placeIn(stretch, from, to), ...hueStyle(name || lane.node) }}
                  >
                    {(to + 1 - from) * 50 > stretch.length && name}
                  </span>
                ))}
              </div>
            </Fragment>
          ))}
          <div className="debug-lane-marks">
            {differs !== null && <i className="debug-parted" style={placeIn(stretch, differs, last)} />}
            <i className="debug-playhead" style={placeIn(stretch, cursor.tick, cursor.tick)} />
          </div>
        </div>
      </div>
    </section>
  );
}
