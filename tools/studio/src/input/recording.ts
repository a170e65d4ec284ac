import { useEffect, useRef, useState } from 'react';

import { directionNames, type Pad, padOfGamepad, padOfKey } from './keys';

const tickMs = 1000 / 60;
/** A rest this long ends a take, and the next key starts another. */
const restTicks = 60;
const maxTicks = 3600;

/** One try at a command, on a game's clock. */
class Take {
  private readonly runs: { tick: number; pad: Pad }[] = [];

  constructor(private readonly startMs: number) {}

  add(pad: Pad, ms: number): void {
    const last = this.runs.at(-1);
    const tick = this.tickAt(ms);
    if (!last || tick > last.tick) this.runs.push({ tick, pad });
    // A tap that is shorter than a tick still gets one.
    else if ((last.pad ^ (this.runs.at(-2)?.pad ?? 0)) & (last.pad ^ pad)) this.runs.push({ tick: last.tick + 1, pad });
    else last.pad = pad;
  }

  isOver(ms: number): boolean {
    const last = this.runs.at(-1);
    return this.tickAt(ms) > (last?.pad === 0 ? last.tick + restTicks : maxTicks);
  }

  trace(buttons: readonly string[], ms: number): string {
    const names = [...directionNames, ...buttons];
    const lines = this.runs.map(({ tick, pad }, index) => {
      const end = this.runs[index + 1]?.tick ?? Math.min(this.tickAt(ms) + 1, pad === 0 ? tick + restTicks : maxTicks);
      return [Math.max(end - tick, 1), ...names.filter((_, bit) => pad & (1 << bit))].join(' ');
    });
    return `${lines.join('\n')}\n`;
  }

  private tickAt(ms: number): number {
    return Math.floor((ms - this.startMs) / tickMs);
  }
}

function isTyping({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return (
    ctrlKey ||
    metaKey ||
    altKey ||
    (target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select'))
  );
}

/** While `active`, turns the keyboard and gamepads into traces. Gives the keys that are held now. */
export function useRecording(active: boolean, buttons: readonly string[], onTrace: (trace: string) => void): Pad {
  const [held, setHeld] = useState<Pad>(0);
  const latest = useRef({ buttons, onTrace });
  useEffect(() => {
    latest.current = { buttons, onTrace };
  });
  useEffect(() => {
    if (!active) return;
    const codes = new Set<string>();
    let pad = 0;
    let take: Take | undefined;
    let toldMs = 0;
    const tell = (ms: number) => {
      toldMs = ms;
      if (take) latest.current.onTrace(take.trace(latest.current.buttons, ms));
    };
    const sample = (ms: number) => {
      const gamepads = navigator.getGamepads().flatMap((gamepad) => (gamepad ? padOfGamepad(gamepad) : []));
      const known = 2 ** (directionNames.length + latest.current.buttons.length) - 1;
      const now = [...[...codes].map(padOfKey), ...gamepads].reduce((all, keys) => all | keys, 0) & known;
      if (take?.isOver(ms)) {
        tell(ms);
        take = undefined;
      }
      const changed = now !== pad;
      pad = now;
      if (changed) {
        if (pad !== 0) take ??= new Take(ms);
        take?.add(pad, ms);
        setHeld(pad);
      }
      if (changed || ms - toldMs > 200) tell(ms);
    };
    const onKeyDown = (event: KeyboardEvent) => {
      if (padOfKey(event.code) === 0 || isTyping(event)) return;
      event.preventDefault();
      codes.add(event.code);
      sample(event.timeStamp);
    };
    const onKeyUp = (event: KeyboardEvent) => codes.delete(event.code) && sample(event.timeStamp);
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, listening);
    addEventListener('keyup', onKeyUp, listening);
    addEventListener('blur', () => codes.clear(), listening);
    // Gamepads send no events.
    const timer = setInterval(() => sample(performance.now()), tickMs / 2);
    return () => {
      listening.abort();
      clearInterval(timer);
      setHeld(0);
    };
  }, [active]);
  return held;
}
