import { X } from 'lucide-react';
import { useRef, useState } from 'react';

import { ApiError } from '../api';
import { CommitBox, NumberBox, Panel } from './controls';
import type { Subject, Variable } from './protocol';

type Trial = Extract<Subject, { kind: 'graph' }>;

interface Props {
  trial: Trial;
  tick: number;
  /** Null once the graph has ended. */
  variables: readonly Variable[] | null;
  onTrial: (trial: Trial) => Promise<void>;
  onGo: (tick: number) => void;
}

const tickOf = (setting: string) => parseInt(setting, 10);

/** What the user writes into a graph that runs alone: the `--set` flags of `reprise graph run`. */
export function Inputs({ trial, tick, variables, onTrial, onGo }: Props) {
  const [problem, setProblem] = useState('');
  const next = tick + 1;

  // A change waits for the server to take or refuse the one before, and builds on what stands then.
  const pending = useRef<Promise<Trial>>(null);
  const change = (edit: (old: Trial) => Partial<Trial>, goTo?: number) => {
    const turn = (pending.current ?? Promise.resolve(trial)).then(async (old) => {
      const wanted = { ...old, ...edit(old) };
      try {
        await onTrial(wanted);
        setProblem('');
        if (goTo !== undefined) onGo(goTo);
        return wanted;
      } catch (cause) {
        setProblem(ApiError.of(cause).message);
        return old;
      } finally {
        if (pending.current === turn) pending.current = null;
      }
    });
    pending.current = turn;
  };
  const set = (name: string, value: string) =>
    change((old) => {
      const start = `${next}:${name}=`;
      const settings = [...old.settings.filter((setting) => !setting.startsWith(start)), start + value];
      settings.sort((first, second) => tickOf(first) - tickOf(second));
      return { settings, ticks: Math.max(old.ticks, next + 1) };
    }, next);

  const writable = variables?.filter((variable) => variable.writable);
  const length = (
    <NumberBox
      label="Length"
      value={trial.ticks}
      least={1}
      most={216_000}
      onChange={(ticks) => change(() => ({ ticks }))}
    />
  );
  return (
    <Panel title="Inputs" className="debug-inputs" tools={length}>
      <p className="hint">
        {!writable
          ? 'The graph has ended.'
          : writable.length === 0
            ? 'Give a variable the access “set” or “getset” to set it here.'
            : `A change takes effect on tick ${next}.`}
      </p>
      {writable?.map(({ name, type, value }) => (
        <label key={name} className="debug-input" title={type}>
          <span>{name}</span>
          {type === 'bool' ? (
            <input type="checkbox" checked={value === 'true'} onChange={() => set(name, String(value !== 'true'))} />
          ) : (
            <CommitBox label={name} value={value} onChange={(text) => set(name, text)} />
          )}
        </label>
      ))}
      {problem && (
        <p className="hint error-text" role="alert">
          {problem}
        </p>
      )}
      {trial.settings.map((setting) => (
        <div key={setting} className="debug-item">
          <button className="row" aria-current={tickOf(setting) === tick} onClick={() => onGo(tickOf(setting))}>
            <code>{tickOf(setting)}</code> <span>{setting.slice(setting.indexOf(':') + 1).replace('=', ' = ')}</span>
          </button>
          <button
            className="icon"
            aria-label={`Remove ${setting}`}
            onClick={() => change((old) => ({ settings: old.settings.filter((other) => other !== setting) }))}
          >
            <X />
          </button>
        </div>
      ))}
    </Panel>
  );
}
