import { Redo2, Undo2 } from 'lucide-react';
import { type ComponentType, useEffect, useState } from 'react';

import type { Diagnostic, FileKind } from '../api';
import { type Doc, useDocuments } from '../documents';
import { kinds } from '../documents/kinds';
import { GraphEditor } from '../graph';
import { CommandEditor } from '../input';
import { MachineEditor } from '../machine';
import { Guarded } from './Guarded';
import { Problems } from './Problems';
import { TextEditor } from './TextEditor';
import { attempt, notify, openFile, saveAll } from './workspace';

export interface EditorProps {
  doc: Doc;
  /** False while its tab is hidden. */
  active: boolean;
  /** A problem that the user picked, and that the editor should show. Each pick is a new object. */
  target?: Diagnostic;
}

const editors: Partial<Record<FileKind, ComponentType<EditorProps>>> = {
  graph: GraphEditor,
  machine: MachineEditor,
  commands: CommandEditor,
  mugen: CommandEditor,
};

function travel(doc: Doc, way: 'undo' | 'redo'): void {
  const others = doc[way]();
  if (others.length > 0) notify(`Not ${way}ne in ${others.join(', ')}: closed or edited since.`, true);
}

function useShortcuts(doc: Doc, active: boolean): void {
  useEffect(() => {
    if (!active) return;
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || !['s', 'z', 'y'].includes(key))
        return;
      // A field may hold text that it hands over only when it is left. Undoing that is the browser's job.
      const field = event.target instanceof HTMLInputElement && event.target.type === 'text' ? event.target : null;
      if (key !== 's' && field) return;
      event.preventDefault();
      field?.blur();
      field?.focus();
      if (key === 's') attempt(event.shiftKey ? saveAll() : doc.save());
      else travel(doc, key === 'y' || event.shiftKey ? 'redo' : 'undo');
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [doc, active]);
}

/** The frame around every editor: its toolbar, its warnings and its problems. */
export function FileView({ doc, active }: EditorProps) {
  const othersUnsaved = useDocuments().some((other) => other !== doc && other.dirty);
  const Editor = editors[doc.kind];
  const isUnreadable = doc.broken && doc.kind !== 'mugen';
  const [wantsText, setWantsText] = useState(false);
  const [target, setTarget] = useState<Diagnostic>();
  // Once the text is shown it stays, or the keystroke that mends a file would take it away.
  if (isUnreadable && !wantsText) setWantsText(true);
  const showsText = !Editor || wantsText;
  useShortcuts(doc, active);

  const showProblem = (diagnostic: Diagnostic) => {
    if (diagnostic.file !== doc.path && diagnostic.file !== '') return openFile(diagnostic.file);
    setTarget({ ...diagnostic });
  };
  return (
    <>
      <header className="file-bar">
        <span className="file-path">{doc.path}</span>
        <small>{kinds[doc.kind].name}</small>
        <span className="spacer" />
        {Editor && (
          <div className="segmented">
            <button aria-pressed={!showsText} disabled={isUnreadable} onClick={() => setWantsText(false)}>
              Editor
            </button>
            <button aria-pressed={showsText} onClick={() => setWantsText(true)}>
              Text
            </button>
          </div>
        )}
        <button
          className="icon"
          aria-label="Undo"
          title="Undo (Ctrl+Z)"
          disabled={!doc.canUndo}
          onClick={() => travel(doc, 'undo')}
        >
          <Undo2 />
        </button>
        <button
          className="icon"
          aria-label="Redo"
          title="Redo (Ctrl+Y)"
          disabled={!doc.canRedo}
          onClick={() => travel(doc, 'redo')}
        >
          <Redo2 />
        </button>
        {othersUnsaved && (
          <button title="Ctrl+Shift+S" onClick={() => attempt(saveAll())}>
            Save all
          </button>
        )}
        <button
          className="primary"
          title="Ctrl+S"
          disabled={!doc.dirty && !doc.conflict}
          onClick={() => attempt(doc.save())}
        >
          Save
        </button>
      </header>
      {doc.conflict && (
        <div className="banner" role="alert">
          Another program has changed or removed this file. What you see here is kept.
          <button onClick={() => attempt(doc.revert())}>Load from disk</button>
        </div>
      )}
      <div className="file-body">
        {showsText ? (
          <TextEditor doc={doc} target={target} />
        ) : (
          <Guarded>
            <Editor doc={doc} active={active} target={target} />
          </Guarded>
        )}
      </div>
      {doc.kind !== 'json' && <Problems doc={doc} onPick={showProblem} />}
    </>
  );
}
