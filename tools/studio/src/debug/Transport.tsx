import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';

import { NumberBox } from './controls';
import type { Status } from './protocol';
import type { Cursor, Direction } from './useCursor';

interface Props {
  cursor: Cursor;
  status: Status;
  hasStops: boolean;
  active: boolean;
}

function actionOf(event: KeyboardEvent, { cursor, status, hasStops }: Props): (() => void) | undefined {
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const takesKeys = target.closest('input:not([type=range]), select, textarea, dialog') !== null;
  if (takesKeys || event.ctrlKey || event.metaKey || event.altKey) return;
  const stride = event.shiftKey ? 10 : 1;
  const actions: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => cursor.step(-stride),
    ArrowRight: () => cursor.step(stride),
    Home: () => cursor.go(status.first),
    End: () => cursor.go(status.last),
    '[': hasStops ? () => cursor.find(-1) : undefined,
    ']': hasStops ? () => cursor.find(1) : undefined,
    // A button that has the focus takes Space for itself.
    ' ': target.closest('button')
      ? undefined
      : () => (cursor.playing ? cursor.halt() : cursor.play(event.shiftKey ? -1 : 1)),
  };
  return actions[event.key];
}

export function Transport(props: Props) {
  const { cursor, status, hasStops, active } = props;

  useLayoutEffect(() => {
    if (!active) return;
    const onKey = (event: KeyboardEvent) => {
      const action = actionOf(event, props);
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const button = (label: string, key: string, icon: ReactNode, action: () => void, enabled: boolean) => (
    <button className="icon" aria-label={label} title={`${label} (${key})`} disabled={!enabled} onClick={action}>
      {icon}
    </button>
  );
  const player = (direction: Direction, label: string, key: string) =>
    cursor.playing === direction
      ? button('Pause', 'Space', <Pause className="debug-solid" />, cursor.halt, true)
      : button(
          label,
          key,
          <Play className={direction > 0 ? 'debug-solid' : 'debug-solid debug-mirrored'} />,
          () => cursor.play(direction),
          direction > 0 ? status.last > status.first : cursor.tick > status.first,
        );

  return (
    <>
      <div className="debug-transport" role="group" aria-label="Transport">
        {button('Previous breakpoint', '[', <SkipBack />, () => cursor.find(-1), hasStops)}
        {button('Step back', '←', <ChevronLeft />, () => cursor.step(-1), cursor.tick > status.first)}
        {player(-1, 'Play backwards', 'Shift+Space')}
        {player(1, 'Play', 'Space')}
        {button('Step forward', '→', <ChevronRight />, () => cursor.step(1), cursor.tick < status.last)}
        {button('Next breakpoint', ']', <SkipForward />, () => cursor.find(1), hasStops)}
      </div>
      <select aria-label="Speed" value={cursor.speed} onChange={(event) => cursor.setSpeed(+event.target.value)}>
        {[0.1, 0.25, 0.5, 1, 2, 4].map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <NumberBox label="Tick" value={cursor.tick} least={status.first} most={status.last} onChange={cursor.go} />
      <span className="hint debug-nowrap">
        {cursor.tick === status.first && 'the start, '}of {status.last}
      </span>
    </>
  );
}
