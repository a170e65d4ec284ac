import { useLayoutEffect } from 'react';
import { useStable } from './canvas/useStable';

/** Whether this event is for a field, a dialog or selected text rather than for the graph. */
function isForOthers({ target }: Event): boolean {
  return target instanceof Element && target.closest('input, textarea, select, dialog, [role="dialog"]') !== null;
}

function keyName(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${key}`;
}

export interface Shortcuts {
  /** By names such as `Ctrl+A`. A handler returns false to leave the key to the browser. */
  readonly keys: Readonly<Record<string, (event: KeyboardEvent) => unknown>>;
  /** The text of the selection, or nothing if there is none. */
  copy(cut: boolean): string | undefined;
  paste(text: string): void;
}

export function useShortcuts(active: boolean, shortcuts: Shortcuts) {
  const onKey = useStable((event: KeyboardEvent) => {
    const handler = isForOthers(event) ? undefined : shortcuts.keys[keyName(event)];
    if (handler !== undefined && handler(event) !== false) event.preventDefault();
  });
  const onClipboard = useStable((event: ClipboardEvent) => {
    if (isForOthers(event) || event.clipboardData === null) return;
    if (event.type === 'paste') return shortcuts.paste(event.clipboardData.getData('text/plain'));
    const text = document.getSelection()?.toString() ? undefined : shortcuts.copy(event.type === 'cut');
    if (text === undefined) return;
    event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  });
  useLayoutEffect(() => {
    if (!active) return;
    const abort = new AbortController();
    document.addEventListener('keydown', onKey, abort);
    for (const type of ['copy', 'cut', 'paste'] as const) document.addEventListener(type, onClipboard, abort);
    return () => abort.abort();
  }, [active, onKey, onClipboard]);
}
