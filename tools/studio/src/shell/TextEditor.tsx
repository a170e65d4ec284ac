import { useEffect, useRef } from 'react';

import type { Diagnostic } from '../api';
import { type Doc, useCheck } from '../documents';
import { offsetAt } from '../json/parse';

/** Any file as plain text. The caret goes to each new `target`. */
export function TextEditor({ doc, target }: { doc: Doc; target?: Diagnostic }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const own = useCheck(doc).diagnostics.filter(({ file }) => file === doc.path);
  const lines = doc.text.split('\n');
  useEffect(() => {
    if (!target || !area.current) return;
    const offset = offsetAt(doc.text, target.line, target.column);
    area.current.setSelectionRange(offset, offset);
    area.current.focus({ preventScroll: true });
    area.current.parentElement?.querySelector(`[data-line="${target.line}"]`)?.scrollIntoView({ block: 'center' });
  }, [doc, target]);
  return (
    <div className="text-editor">
      <pre aria-hidden>{lines.map((_, index) => index + 1).join('\n')}</pre>
      {own
        .filter(({ line }) => line > 0)
        .map(({ line, severity }, index) => (
          <div
            key={index}
            data-line={line}
            className={`line-mark ${severity}`}
            style={{ top: `calc(12px + ${line - 1} * 20px)` }}
          />
        ))}
      <textarea
        ref={area}
        aria-label={`Text of ${doc.path}`}
        spellCheck={false}
        wrap="off"
        rows={lines.length + 2}
        value={doc.text}
        onChange={({ target: { value, selectionStart } }) =>
          doc.setText(value, `line ${value.slice(0, selectionStart).split('\n').length}`)
        }
      />
    </div>
  );
}
