import './debug.css';
import './panels.css';
import './timeline.css';

import { LoaderCircle } from 'lucide-react';
import { useEffect, useState } from 'react';

import { ApiError } from '../api';
import { onSaved } from '../documents';
import { files } from '../documents/listing';
import { attempt, useInfo } from '../shell/workspace';
import { Chooser } from './Chooser';
import { DumpView } from './DumpView';
import type { Subject } from './protocol';
import { RunView } from './RunView';
import { useRun } from './useRun';

/** Either save of a desync dump opens both. */
function subjectOf(path: string): Subject {
  if (!/\.(replay|save)$/i.test(path)) return { kind: 'graph', paths: [path], ticks: 600, settings: [] };
  const pair = ['host', 'guest'].map((side) => path.replace(/-(host|guest)\.save$/, `-${side}.save`));
  const isDump = pair[0] !== pair[1] && pair.every((name) => files.get().some((file) => file.path === name));
  return { kind: 'files', paths: isDump ? pair : [path] };
}

function OpenSubject({ subject, active, onLeave }: { subject: Subject; active: boolean; onLeave?: () => void }) {
  const { run, lost, open, acceptEdit } = useRun(active);
  const { game } = useInfo();
  const [refused, setRefused] = useState<ApiError>();
  const isOpen = run !== undefined;

  // What does not load may well do so after the next save.
  useEffect(() => {
    if (isOpen) return;
    const tryIt = () => void open(subject).catch((cause) => setRefused(ApiError.of(cause)));
    tryIt();
    return onSaved(tryIt);
  }, [isOpen, open, subject]);

  const leave = onLeave && (
    <button className="quiet" onClick={onLeave}>
      Other…
    </button>
  );
  const problem = run ? lost : refused;
  if (problem)
    return (
      <div className="empty-state" role="alert">
        <h2>This cannot be debugged</h2>
        <pre className="debug-refusal">{problem.message}</pre>
        {game === null && subject.kind === 'graph' && (
          <p className="hint">
            Here only the standard nodes can run. For a game’s own nodes and components, use <code>GAME studio</code>.
          </p>
        )}
        <button onClick={() => attempt(open(run?.subject ?? subject))}>Try again</button>
        {leave}
      </div>
    );
  if (!run)
    return (
      <div className="empty-state">
        <LoaderCircle className="debug-spinning" aria-label="Opening" />
      </div>
    );
  if (run.status.isDump) return <DumpView run={run} tools={leave} />;
  return <RunView run={run} active={active} tools={leave} onOpen={open} onAcceptEdit={() => attempt(acceptEdit())} />;
}

export function Debugger({ path, active }: { path: string | null; active: boolean }) {
  const { replay } = useInfo();
  const [subject, setSubject] = useState<Subject | null>(() =>
    path !== null ? subjectOf(path) : replay !== null ? { kind: 'given' } : null,
  );
  if (subject === null) return <Chooser onOpen={setSubject} />;
  return <OpenSubject subject={subject} active={active} onLeave={path === null ? () => setSubject(null) : undefined} />;
}
