import { ArrowRight, Dot, Zap } from 'lucide-react';

import { buttonBit, type Pad, stickOf } from './keys';

export interface HistoryLine {
  tick: number;
  count: number;
  held: Pad;
  pressed: Pad;
  fired: string[];
  /** What a game would take. */
  taken: string | null;
}

function Stick({ pad }: { pad: Pad }) {
  const { x, y } = stickOf(pad);
  const name = [['up', '', 'down'][y + 1], ['left', '', 'right'][x + 1]].filter(Boolean).join(' ');
  return (
    <span role="img" aria-label={name || 'neutral'}>
      {name ? <ArrowRight style={{ rotate: `${Math.atan2(y, x)}rad` }} /> : <Dot />}
    </span>
  );
}

interface Props {
  lines: readonly HistoryLine[];
  buttons: readonly string[];
  /** The tick of a miss, which is marked. */
  missedAt?: number;
}

/** The pad as the matcher saw it, after SOCD cleaning. */
export function History({ lines, buttons, missedAt = -1 }: Props) {
  return (
    <table className="lab-history" aria-label="History">
      <thead>
        <tr>
          <th>Tick</th>
          <th>Lasts</th>
          <th>Input</th>
          <th>Fires</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ tick, count, held, pressed, fired, taken }) => (
          <tr key={tick} className={missedAt >= tick && missedAt < tick + count ? 'missed' : ''}>
            <td>{tick}</td>
            <td>
              <div>
                {count}
                <i style={{ width: Math.min(count, 24) * 2 }} />
              </div>
            </td>
            <td>
              <div>
                <Stick pad={held} />
                {buttons.map(
                  (name, index) =>
                    (held & buttonBit(index)) !== 0 && (
                      <b key={name} className={pressed & buttonBit(index) ? 'pressed' : ''}>
                        {name}
                      </b>
                    ),
                )}
              </div>
            </td>
            <td>
              <div>
                {[...new Set([...(taken === null ? [] : [taken]), ...fired])].map((name) => (
                  <em
                    key={name}
                    className={name === taken ? 'taken' : ''}
                    title={name === taken ? 'A game would take this' : 'It fires, but a game would not take it now'}
                  >
                    {name === taken && <Zap />}
                    {name}
                  </em>
                ))}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
