import { CircleCheck, CircleX, Gamepad2 } from 'lucide-react';
import { useState } from 'react';

import { diagnosticText, useCall } from '../api';
import { ProblemList } from '../forms/problems';
import type { Source } from './commands';
import { History, type HistoryLine } from './History';
import { PadView } from './PadView';
import { useRecording } from './recording';

interface Played {
  history: HistoryLine[];
  /** What `reprise input explain` prints. */
  explanation: string | null;
}

function Verdict({ explanation }: { explanation: string | undefined }) {
  const [headline, ...details] = explanation?.trimEnd().split('\n') ?? [];
  const outcome = headline === undefined ? 'waiting' : headline.endsWith(' fired') ? 'fired' : 'failed';
  return (
    <section className={`lab-verdict ${outcome}`} aria-label="Verdict">
      {{ waiting: <Gamepad2 />, fired: <CircleCheck />, failed: <CircleX /> }[outcome]}
      <div>
        <h2>{headline ?? 'Play the command'}</h2>
        {headline === undefined && (
          <p>Use the keyboard or a gamepad. After a second’s rest, the next key starts afresh.</p>
        )}
        {details.map((line, index) =>
          line.startsWith(' ') ? <p key={index}>{line.trim()}</p> : <code key={index}>{line}</code>,
        )}
      </div>
    </section>
  );
}

interface Props {
  /** Null while it has errors. */
  source: Source | null;
  buttons: readonly string[];
  /** The command to explain. */
  name: string;
  active: boolean;
}

/** Records what is played, and shows what the server's input module makes of it. */
export function Bench({ source, buttons, name, active }: Props) {
  const [trace, setTrace] = useState('');
  const [facesLeft, setFacesLeft] = useState(false);
  const pad = useRecording(active, buttons, setTrace);
  const request =
    source && trace.trim() !== '' ? { ...source, explain: name, trace, facing: facesLeft ? 'left' : 'right' } : null;
  const { data, error } = useCall<Played>('input/play', request);
  const missedAt = /^ {2}tick (\d+):/m.exec(data?.explanation ?? '')?.[1];
  return (
    <div className="lab-bench">
      {/* It takes the focus from any field, so that keys are played rather than typed. */}
      <section className="lab-desk" aria-label="Pad" tabIndex={0}>
        <PadView pad={pad} buttons={buttons} />
        <div className="segmented">
          <button aria-pressed={facesLeft} onClick={() => setFacesLeft(true)}>
            Facing left
          </button>
          <button aria-pressed={!facesLeft} onClick={() => setFacesLeft(false)}>
            Facing right
          </button>
        </div>
        <p className="lab-unfocused">Click here to play on the keyboard</p>
      </section>
      <Verdict explanation={data?.explanation ?? undefined} />
      <div className="lab-record">
        <div>
          <History
            lines={data?.history ?? []}
            buttons={buttons}
            missedAt={missedAt === undefined ? undefined : Number(missedAt)}
          />
        </div>
        <label>
          <h3>Trace</h3>
          <textarea
            aria-label="Trace"
            spellCheck={false}
            placeholder={'Or type one:\n2 down\n2 down right\n1 right LP'}
            value={trace}
            onChange={(event) => setTrace(event.target.value)}
          />
          <ProblemList
            problems={error?.diagnostics.map((diagnostic) => ({ message: diagnosticText(diagnostic) })) ?? []}
          />
        </label>
      </div>
    </div>
  );
}
