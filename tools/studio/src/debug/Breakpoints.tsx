import { X } from 'lucide-react';
import { useState } from 'react';

import { ApiError, call } from '../api';
import { Panel } from './controls';
import { stopText } from './names';
import type { Stop } from './protocol';

export interface Breakpoint {
  stop: Stop;
  enabled: boolean;
}

const keyOf = (stop: Stop) => JSON.stringify(stop);

export function useBreakpoints() {
  const [all, setAll] = useState<readonly Breakpoint[]>([]);
  const without = (from: readonly Breakpoint[], stop: Stop) => from.filter((one) => keyOf(one.stop) !== keyOf(stop));
  const stops = all.filter((one) => one.enabled).map((one) => one.stop);
  const add = (stop: Stop) => setAll((old) => [...without(old, stop), { stop, enabled: true }]);
  const remove = (stop: Stop) => setAll((old) => without(old, stop));
  return {
    all,
    /** Those that are enabled. */
    stops,
    add,
    remove,
    toggle: (stop: Stop) => (stops.some((other) => keyOf(other) === keyOf(stop)) ? remove(stop) : add(stop)),
    enable: (stop: Stop, enabled: boolean) =>
      setAll((old) => old.map((one) => (one.stop === stop ? { stop, enabled } : one))),
  };
}

export function Breakpoints(props: { session: number; breakpoints: ReturnType<typeof useBreakpoints> }) {
  const { all, add, remove, enable } = props.breakpoints;
  const [draft, setDraft] = useState('');
  const [problem, setProblem] = useState('');

  const submit = () => {
    const stop = { condition: draft.trim() };
    // A search over no ticks only checks the condition.
    call('debug/find', { session: props.session, breakpoints: [stop], from: -1, to: -1 }).then(
      () => {
        add(stop);
        setDraft((now) => (now.trim() === stop.condition ? '' : now));
      },
      (cause) => setProblem(ApiError.of(cause).message),
    );
  };

  return (
    <Panel title="Breakpoints" className="debug-breakpoints">
      {all.map(({ stop, enabled }) => (
        <div key={keyOf(stop)} className="debug-item">
          <label title={stopText(stop)}>
            <input type="checkbox" checked={enabled} onChange={(event) => enable(stop, event.target.checked)} />
            <code>{stopText(stop)}</code>
          </label>
          <button className="icon" aria-label={`Remove ${stopText(stop)}`} onClick={() => remove(stop)}>
            <X />
          </button>
        </div>
      ))}
      <input
        aria-label="Break when"
        aria-invalid={problem !== ''}
        placeholder="Break when…  Health.current < 10"
        title={'An expression over fields, or a field and “changes”.\nJoin several with “and” or “or”. Enter adds it.'}
        spellCheck={false}
        value={draft}
        onChange={(event) => {
          setDraft(event.target.value);
          setProblem('');
        }}
        onKeyDown={(event) => event.key === 'Enter' && submit()}
      />
      {problem && (
        <p className="hint error-text" role="alert">
          {problem}
        </p>
      )}
    </Panel>
  );
}
