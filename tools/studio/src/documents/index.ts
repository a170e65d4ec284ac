import { useEffect, useSyncExternalStore } from 'react';

import { ApiError, readFile } from '../api';
import type { JsonObject } from '../json/value';
import { useStore } from '../store';
import { changes, Doc, documents, lastSaved } from './doc';
import { kindByEnding } from './kinds';
import { files } from './listing';

export { Doc, together, underWay } from './doc';
export { type Check, useCheck } from './check';

const loading = new Map<string, Promise<Doc>>();

function register(doc: Doc): Doc {
  documents.get().get(doc.path)?.close();
  documents.set(new Map(documents.get()).set(doc.path, doc));
  return doc;
}

export async function openDocument(path: string): Promise<Doc> {
  const known = documents.get().get(path) ?? loading.get(path);
  if (known) return known;
  const opened = readFile(path)
    .then((file) => register(new Doc(path, file.kind, file)))
    .finally(() => loading.delete(path));
  loading.set(path, opened);
  return opened;
}

/** Why no new file can have this name; or undefined. The server judges again. */
export function nameProblem(path: string): string | undefined {
  if (/^$|(^|\/)[./]|\/$|[\\:]/.test(path))
    return 'A name stays inside the folder, and no part of it starts with a dot.';
  const isTaken = documents.get().get(path)?.withdrawn === false || files.get().some((file) => file.path === path);
  return isTaken ? `There is already a file ${path}.` : undefined;
}

/** A new file, which exists only here until it is saved. */
export function createDocument(path: string, value?: JsonObject): Promise<Doc> {
  const problem = nameProblem(path);
  if (problem) return Promise.reject(ApiError.of(problem));
  return Promise.resolve(register(new Doc(path, kindByEnding(path), null, value)));
}

/** Forgets its unsaved edits. */
export function closeDocument(path: string): void {
  const rest = new Map(documents.get());
  rest.get(path)?.close();
  rest.delete(path);
  documents.set(rest);
}

/** Renders again whenever any document changes. */
export function useDocuments(): readonly Doc[] {
  useStore(changes);
  return [...useStore(documents).values()].filter((doc) => !doc.withdrawn);
}

/** Opens the file, and renders again when it changes. Undefined until it is there, and if it cannot be read. */
export function useDocument(path: string | null): Doc | undefined {
  const doc = useStore(documents).get(path ?? '');
  useSyncExternalStore(changes.subscribe, () => doc?.value);
  useSyncExternalStore(changes.subscribe, () => doc?.dirty);
  useEffect(() => {
    if (path !== null && !doc) openDocument(path).catch(() => undefined);
  }, [path, doc]);
  return doc;
}

/** Calls `listener` after a file is saved, here or by another program. Gives the function that ends that. */
export function onSaved(listener: (path: string) => void): () => void {
  return lastSaved.subscribe(() => listener(lastSaved.get()));
}
