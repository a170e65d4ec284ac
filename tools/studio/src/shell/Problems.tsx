import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import { useState } from 'react';

import type { Diagnostic } from '../api';
import { type Doc, useCheck } from '../documents';

/** One line of fixed height, so that a new problem moves nothing under the pointer. It opens into the whole list. */
export function Problems({ doc, onPick }: { doc: Doc; onPick: (diagnostic: Diagnostic) => void }) {
  const { summary, diagnostics } = useCheck(doc);
  const [isOpen, setOpen] = useState(false);
  const [first] = diagnostics;
  const icon = ({ severity }: Diagnostic) =>
    severity === 'error' ? <CircleAlert className="error-text" /> : <TriangleAlert className="warning-text" />;
  return (
    <section className="file-problems" aria-label="Problems">
      {first && isOpen && (
        <ul>
          {diagnostics.map((diagnostic, index) => (
            <li key={index}>
              <button className="row" onClick={() => onPick(diagnostic)}>
                {icon(diagnostic)}
                <span>{diagnostic.message}</span>
                <small>
                  {[diagnostic.file !== doc.path && diagnostic.file, diagnostic.line && `line ${diagnostic.line}`]
                    .filter(Boolean)
                    .join(', ')}
                </small>
              </button>
            </li>
          ))}
        </ul>
      )}
      {first ? (
        <button className="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {icon(first)}
          <strong>{diagnostics.length === 1 ? '1 problem' : `${diagnostics.length} problems`}</strong>
          {!isOpen && <span>{first.message}</span>}
        </button>
      ) : (
        <div className="row">
          {summary && (
            <>
              <CircleCheck className="good-text" />
              <strong>No problems</strong>
              <span>{summary}</span>
            </>
          )}
        </div>
      )}
    </section>
  );
}
