// What actors, pads and the log have to tell of a tick.
import { ArrowRight, Snowflake } from 'lucide-react';

import { Panel, StateChip } from './controls';
import { counted } from './names';
import type { Actor, Command, LogEntry, Owner, PadHistory } from './protocol';

function commandNote({ waits, dueIn, expiresIn, priority }: Command): string {
  const timing = !waits ? 'this tick' : dueIn > 0 ? `due in ${dueIn}` : `waits ${Math.max(expiresIn, 0)} more`;
  return priority === 0 ? timing : `${timing}, priority ${priority}`;
}

export function Actors({ actors, onSelect }: { actors: readonly Actor[]; onSelect: (owner: Owner) => void }) {
  return (
    <Panel title="Actors" className="debug-actors">
      {actors.map((actor) => (
        <article key={actor.entity} aria-label={actor.name}>
          <header>
            <button className="debug-link" title={actor.entity} onClick={() => onSelect(actor.entity)}>
              {actor.name}
            </button>
            {actor.frozen && <Snowflake aria-label="Frozen" />}
            {actor.stack.slice(-1).map((path) => (
              <span
                key="running"
                className="debug-running"
                title={`${path.join(' › ')}, for ${counted(actor.ticksInState, 'tick')}`}
              >
                <StateChip name={path.at(-1) ?? ''} /> <small>{actor.ticksInState}</small>
              </span>
            ))}
          </header>
          {actor.stack.length > 1 && (
            <small>
              Suspended:{' '}
              {actor.stack
                .slice(0, -1)
                .map((path) => path.at(-1))
                .join(', ')}
            </small>
          )}
          {actor.commands && (
            <ul aria-label="Command buffer">
              {actor.commands.length === 0 && <li className="hint">No commands</li>}
              {actor.commands.map((command, index) => (
                <li key={index} data-waits={command.waits} title={command.text}>
                  <code>{command.text}</code>
                  <small>{commandNote(command)}</small>
                </li>
              ))}
            </ul>
          )}
        </article>
      ))}
    </Panel>
  );
}

const directions = ['up', 'down', 'left', 'right'];

function Stick({ keys }: { keys: readonly string[] }) {
  const axis = (plus: string, minus: string) => Number(keys.includes(plus)) - Number(keys.includes(minus));
  const [x, y] = [axis('right', 'left'), axis('down', 'up')];
  const label = directions.filter((direction) => keys.includes(direction)).join('-');
  if (x === 0 && y === 0) return <span className="debug-stick">{label || '·'}</span>;
  return (
    <span className="debug-stick" role="img" aria-label={label}>
      <ArrowRight style={{ rotate: `${Math.atan2(y, x)}rad` }} />
    </span>
  );
}

export function Pads({ pads }: { pads: readonly PadHistory[] }) {
  return (
    <Panel title="Pads" className="debug-pads" tools={<small>newest first</small>}>
      {pads.map((pad) => (
        <article key={pad.name} aria-label={pad.name}>
          <small>{pad.name}</small>
          <ol>
            {pad.runs.map(({ ticks, keys, note }, index) => (
              <li key={index} title={`${[...keys, note].join(' ').trim() || 'Nothing'}, for ${counted(ticks, 'tick')}`}>
                <Stick keys={keys} />
                {keys.map((key) => !directions.includes(key) && <b key={key}>{key}</b>)}
                {note && <span className="debug-pad-note">{note}</span>}
                <small>{ticks}</small>
              </li>
            ))}
          </ol>
        </article>
      ))}
    </Panel>
  );
}

export function Log({ log, tick, onGo }: { log: readonly LogEntry[]; tick: number; onGo: (tick: number) => void }) {
  return (
    <Panel title="Log" className="debug-log" tools={<small>newest first</small>}>
      {log.length === 0 && <p className="hint">No log line, cue or fault so far.</p>}
      {[...log].reverse().map((entry, index) => (
        <button
          key={index}
          className="row"
          aria-current={entry.tick === tick}
          data-kind={entry.kind}
          title={entry.text}
          onClick={() => onGo(entry.tick)}
        >
          <code>{entry.tick}</code> <span>{entry.text}</span>
        </button>
      ))}
    </Panel>
  );
}
