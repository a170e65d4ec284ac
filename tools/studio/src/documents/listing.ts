import { call, type FileKind } from '../api';
import { Store } from '../store';
import { documents, lastSaved } from './doc';

export interface ListedFile {
  path: string;
  kind: FileKind;
  /** Changes with the file. */
  stamp: string;
}

export const files = new Store<readonly ListedFile[]>([]);
/** False once the server has stopped answering. */
export const connected = new Store(true);

let hasListed = false;

export async function lookAtFolder(): Promise<void> {
  const listed = await call<ListedFile[]>('files/list');
  const stamps = (list: readonly ListedFile[]) => new Map(list.map((file) => [file.path, file.stamp]));
  const [before, now] = [stamps(files.get()), stamps(listed)];
  const changed = [...new Set([...before.keys(), ...now.keys()])].filter((path) => before.get(path) !== now.get(path));
  if (changed.length > 0) files.set(listed);
  for (const path of hasListed ? changed : []) {
    const doc = documents.get().get(path);
    if (!doc || (await doc.refresh())) lastSaved.set(path);
  }
  hasListed = true;
}

/** Follows the folder for as long as the page is open. */
export async function watchFolder(): Promise<never> {
  for (;;) {
    const started = performance.now();
    const answers = await lookAtFolder().then(
      () => true,
      () => false,
    );
    if (answers !== connected.get()) connected.set(answers);
    // A huge folder must not keep the server busy.
    const pauseMs = Math.min(Math.max(4 * (performance.now() - started), 1000), 5000);
    await new Promise((done) => setTimeout(done, pauseMs));
  }
}
