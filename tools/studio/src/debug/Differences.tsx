// How a run differs from the one before an edit, or one state of a dump from the other.
import { Check, GitCompareArrows, LoaderCircle, TriangleAlert } from 'lucide-react';

import { diagnosticText } from '../api';
import { Panel } from './controls';
import { brief, counted, joined, ownerPath } from './names';
import type { Change, Frame, Owner, Status } from './protocol';

/** Two long texts without what they start with alike, so that the difference stays in sight. */
function fromParting(left: string, right: string): [string, string] {
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  const start = left.lastIndexOf(', ', shared) + 2;
  return start < 20 ? [left, right] : [`…${left.slice(start)}`, `…${right.slice(start)}`];
}

function ChangeText({ change }: { change: Change }) {
  const place = change.path === '' ? `entity ${change.owner}` : joined(ownerPath(change.owner), change.path);
  const [left, right] = [change.left ?? 'absent', change.right ?? 'absent'];
  const [before, after] = fromParting(brief(left, right), brief(right, left));
  return (
    <span className="debug-change" title={`${place}\n${left}\n${right}`}>
      <code>{place}</code>{' '}
      <span>
        <code className="debug-left">{before}</code> → <code className="debug-right">{after}</code>
      </span>
    </span>
  );
}

export function Differences({ frame, onSelect }: { frame: Frame; onSelect: (owner: Owner) => void }) {
  const count = <small>{(frame.moreChanges ? 'the first ' : '') + counted(frame.changes.length, 'field')}</small>;
  return (
    <Panel title="Differences" className="debug-differences" tools={count}>
      {frame.changes.length === 0 && <p className="hint">None on this tick.</p>}
      {frame.changes.map((change, index) => (
        <button key={index} className="row" onClick={() => onSelect(change.owner)}>
          <ChangeText change={change} />
        </button>
      ))}
    </Panel>
  );
}

interface Props {
  status: Status;
  onShow: () => void;
  onAccept: () => void;
}

export function Outcome({ status, onShow, onAccept }: Props) {
  if (!status.comparison) return null;
  const { tick, changes, ending, otherEnding } = status.comparison;
  const differs = tick !== null;
  return (
    <div className="debug-banner" data-tone={differs ? 'differs' : 'good'} role="status" aria-label="Outcome">
      {differs ? <GitCompareArrows /> : status.finished ? <Check /> : <LoaderCircle className="debug-spinning" />}
      <div>
        {differs ? (
          <p>
            <b>With your edit, the outcome first differs at tick {tick}:</b>{' '}
            {changes[0] && <ChangeText change={changes[0]} />}
            {changes.length > 1 && <small> and more</small>}
          </p>
        ) : (
          <p>{status.finished ? 'With your edit, the outcome is the same on every tick.' : 'Comparing your edit…'}</p>
        )}
        {differs && ending !== otherEnding && (
          <p className="hint">
            It ended “{otherEnding}”, and now ends “{ending}”.
          </p>
        )}
      </div>
      {differs && <button onClick={onShow}>Go there</button>}
      <button className="quiet" title="Compare further edits with this version" onClick={onAccept}>
        Keep
      </button>
    </div>
  );
}

export function Warnings({ status: { warnings, broken } }: { status: Status }) {
  return (
    <>
      {warnings.length > 0 && (
        <div className="debug-banner" data-tone="warning" role="note">
          <TriangleAlert />
          <pre>{warnings.map(diagnosticText).join('\n')}</pre>
        </div>
      )}
      {broken.length > 0 && (
        <div className="debug-banner" data-tone="error" role="alert">
          <TriangleAlert />
          <div>
            <b>The edit does not load, so this is still the earlier run.</b>
            <pre>{broken.map(diagnosticText).join('\n')}</pre>
          </div>
        </div>
      )}
    </>
  );
}
