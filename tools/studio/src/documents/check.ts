import { useEffect } from 'react';

import { ApiError, call, type Diagnostic } from '../api';
import { Store, useStore } from '../store';
import { changes, type Doc, documents, lastSaved } from './doc';

export interface Check {
  summary: string;
  diagnostics: readonly Diagnostic[];
  /** The text that was checked, to which the diagnostics' lines refer. It may be older than the document's. */
  text: string;
}

const unchecked: Check = { summary: '', diagnostics: [], text: '' };
const delayMs = 150;

/** Checks one document for all who watch it, again after any change, since graphs depend on other files. */
class Checker {
  readonly result = new Store(unchecked);
  private watchers = 0;
  private stop?: () => void;

  constructor(private readonly doc: Doc) {}

  watch(): () => void {
    if (this.watchers++ === 0) this.stop = this.start();
    return () => {
      if (--this.watchers === 0) this.stop?.();
    };
  }

  private start(): () => void {
    let timer: number | undefined;
    let latest = 0;
    const run = async () => {
      const turn = ++latest;
      const check = await this.check();
      if (turn === latest && JSON.stringify(check) !== JSON.stringify(this.result.get())) this.result.set(check);
    };
    const later = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => void run(), delayMs);
    };
    void run();
    const ends = [changes.subscribe(later), documents.subscribe(later), lastSaved.subscribe(later)];
    return () => {
      clearTimeout(timer);
      ends.forEach((end) => end());
    };
  }

  private async check(): Promise<Check> {
    const { path, text } = this.doc;
    if (text.trim() === '') return { ...unchecked, summary: 'The file is empty', text };
    const unsaved = [...documents.get().values()].filter((other) => other !== this.doc && other.dirty);
    const others = Object.fromEntries(unsaved.map((other) => [other.path, other.text]));
    return call<Omit<Check, 'text'>>('check', { path, text, others }).then(
      (answer) => ({ ...answer, text }),
      (error) => ({ summary: '', diagnostics: ApiError.of(error).diagnostics, text }),
    );
  }
}

const checkers = new WeakMap<Doc, Checker>();

function checkerOf(doc: Doc): Checker {
  const checker = checkers.get(doc) ?? new Checker(doc);
  checkers.set(doc, checker);
  return checker;
}

/** What `reprise check` says of the unsaved document. */
export function useCheck(doc: Doc): Check {
  const checker = checkerOf(doc);
  useEffect(() => checker.watch(), [checker]);
  return useStore(checker.result);
}
