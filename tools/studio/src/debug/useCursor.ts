import { useEffect, useRef, useState } from 'react';

import { ApiError, call } from '../api';
import { clamp, stopText } from './names';
import type { Hit, Owner, Searched, Stop } from './protocol';
import type { Run } from './useRun';

export type Direction = 1 | -1;

export interface Cursor {
  tick: number;
  playing: Direction | 0;
  searching: boolean;
  speed: number;
  /** Why it stands here, or what a search came to. */
  note: { text: string; isError?: boolean } | null;
  setSpeed: (speed: number) => void;
  /** Also ends playing and searching. */
  go: (tick: number) => void;
  step: (ticks: number) => void;
  play: (direction: Direction) => void;
  halt: () => void;
  /** To the nearest hit: of the breakpoints, or of `only`. */
  find: (direction: Direction, only?: Stop) => void;
}

const ticksPerMs = 60 / 1000;
const longestStride = 60;

/** The tick that is shown, and all that moves it. */
export function useCursor(run: Run, stops: readonly Stop[], active: boolean, onHit: (entity: Owner) => void): Cursor {
  const { first, last } = run.status;
  const [wanted, setWanted] = useState(first);
  const [motion, setMotion] = useState<{ playing: Direction | 0; searching: boolean }>();
  const [speed, setSpeed] = useState(1);
  const [note, setNote] = useState<Cursor['note']>(null);
  const tick = clamp(wanted, first, last);

  const now = useRef({ run, stops, speed, active });
  const turn = useRef(0);
  useEffect(() => {
    now.current = { run, stops, speed, active };
  });
  useEffect(() => () => void turn.current++, []);

  const halt = () => {
    turn.current++;
    setMotion(undefined);
  };

  const go = (to: number) => {
    halt();
    setNote(null);
    setWanted(to);
  };

  /** Runs `move` until it ends, or another move takes its place. */
  const begin = (next: NonNullable<typeof motion>, move: (live: () => boolean) => Promise<void>) => {
    const own = ++turn.current;
    const live = () => turn.current === own;
    setMotion(next);
    setNote(null);
    void move(live)
      .catch((cause) => live() && setNote({ text: ApiError.of(cause).message, isError: true }))
      .finally(() => live() && halt());
  };

  const search = async (breakpoints: readonly Stop[], from: number, to: number, live: () => boolean) => {
    let searched: Searched = { reached: from, done: false, hit: null };
    while (!searched.done && live())
      searched = await call('debug/find', {
        session: now.current.run.session,
        breakpoints,
        from: searched.reached,
        to,
      });
    return live() ? searched.hit : null;
  };

  const land = (hit: Hit, breakpoints: readonly Stop[]) => {
    const stop = breakpoints[hit.breakpoint];
    setWanted(hit.tick);
    setNote({ text: `Tick ${hit.tick}: ${stop ? stopText(stop) : ''}` });
    if (hit.entity !== 'world') onHit(hit.entity);
  };

  const find = (direction: Direction, only?: Stop) =>
    begin({ playing: 0, searching: true }, async (live) => {
      const breakpoints = only ? [only] : stops;
      const hit = await search(breakpoints, tick, direction > 0 ? 2e9 : first, live);
      const way = direction > 0 ? 'after' : 'before';
      if (hit) land(hit, breakpoints);
      else if (live()) setNote({ text: `Never ${way} tick ${tick}: ${breakpoints.map(stopText).join(', ')}` });
    });

  const play = (direction: Direction) =>
    begin({ playing: direction, searching: false }, async (live) => {
      let at = direction > 0 && tick === last && run.status.finished ? first : tick;
      let clock = performance.now();
      let owed = 0;
      for (;;) {
        await new Promise(requestAnimationFrame);
        const { run: current, stops: breakpoints, speed: rate, active: shown } = now.current;
        if (!live() || !shown) return;
        owed = Math.min(owed + (performance.now() - clock) * ticksPerMs * rate, longestStride);
        clock = performance.now();
        if (owed < 1 || (at > current.status.reached && !current.status.finished)) continue;
        const to = clamp(at + direction * Math.floor(owed), current.status.first, current.status.reached);
        owed %= 1;
        if (to === at && (direction < 0 || current.status.finished)) return;
        const hit = breakpoints.length > 0 ? await search(breakpoints, at, to, live) : null;
        if (hit) return land(hit, breakpoints);
        if (live()) setWanted((at = to));
      }
    });

  return {
    tick,
    playing: motion?.playing ?? 0,
    searching: motion?.searching ?? false,
    speed,
    note,
    setSpeed,
    go,
    step: (ticks) => go(clamp(tick + ticks, first, last)),
    play,
    halt,
    find,
  };
}
