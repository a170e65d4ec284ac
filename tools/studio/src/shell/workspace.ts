import { ApiError } from '../api';
import { closeDocument, openDocument } from '../documents';
import { changes, documents, editsDone } from '../documents/doc';
import { files, type ListedFile } from '../documents/listing';
import { Store, useStore } from '../store';
import { ask } from './dialogs';

export interface Info {
  /** Null under `reprise studio`. */
  game: string | null;
  folder: string;
  /** The one on the command line. */
  replay: string | null;
}

export type Tab =
  { view: 'file'; path: string } | { view: 'debugger'; path: string | null } | { view: 'lab'; path: null };

export const info = new Store<Info>({ game: null, folder: '', replay: null });
export const workspace = new Store<{ tabs: readonly Tab[]; active?: Tab }>({ tabs: [] });
export const notices = new Store<readonly { text: string; isError: boolean }[]>([]);

export const useInfo = (): Info => useStore(info);
/** Those on disk. */
export const useFiles = (): readonly ListedFile[] => useStore(files);

export function dismiss(notice: object): void {
  notices.set(notices.get().filter((other) => other !== notice));
}

/** A passing message. */
export function notify(text: string, isError = false): void {
  const notice = { text, isError };
  notices.set([
    ...notices
      .get()
      .filter((other) => other.text !== text)
      .slice(-3),
    notice,
  ]);
  setTimeout(() => dismiss(notice), isError ? 12_000 : 4000);
}

/** Shows the failure of work that nothing waits for. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error) => notify(ApiError.of(error).message, true));
}

export const tabKey = (tab: Tab): string => `${tab.view}:${tab.path ?? ''}`;

/** Counts the user's choices of a tab, so that a file which is slow to load does not cover a later choice. */
let choices = 0;

export function showTab(wanted: Tab, activate = true): void {
  if (activate) ++choices;
  const { tabs, active } = workspace.get();
  const known = tabs.find((tab) => tabKey(tab) === tabKey(wanted));
  if (known && !activate) return;
  workspace.set({ tabs: known ? tabs : [...tabs, wanted], active: activate ? (known ?? wanted) : (active ?? wanted) });
}

/** On a graph, a replay or a save; without one, on the replay of the command line if there is one. */
export function openDebugger(path: string | null = null): void {
  showTab({ view: 'debugger', path });
}

export function openFile(path: string): void {
  if (/\.(replay|save)$/i.test(path)) return openDebugger(path);
  const choice = ++choices;
  attempt(openDocument(path).then(() => showTab({ view: 'file', path }, choice === choices)));
}

function removeTab(tab: Tab): void {
  const { tabs, active } = workspace.get();
  const rest = tabs.filter((other) => other !== tab);
  workspace.set({ tabs: rest, active: active === tab ? (rest[tabs.indexOf(tab)] ?? rest.at(-1)) : active });
}

export async function closeTab(tab: Tab): Promise<void> {
  await editsDone();
  const doc = tab.view === 'file' ? documents.get().get(tab.path) : undefined;
  if (doc?.dirty || doc?.conflict) {
    const choice = await ask({
      title: `${doc.path} has unsaved edits`,
      text: 'They are lost unless you save them.',
      choices: ['Cancel', 'Discard', 'Save'],
    });
    if (choice !== 'Discard' && !(choice === 'Save' && (await doc.save()))) return;
    // The editor stays live while the file is written.
    if (choice === 'Save' && doc.dirty) return closeTab(tab);
  }
  removeTab(tab);
  if (doc) closeDocument(doc.path);
}

export function unsavedDocuments() {
  return [...documents.get().values()].filter((doc) => doc.dirty);
}

export async function saveAll(): Promise<void> {
  await editsDone();
  for (const doc of unsavedDocuments()) if (!(await doc.save())) return;
}

/** So that no edit is out of sight, a file gets a tab once it is changed, also from another's editor. */
export function keepEditsInSight(): void {
  const look = () => {
    for (const { path } of unsavedDocuments()) showTab({ view: 'file', path }, false);
    for (const tab of workspace.get().tabs) if (documents.get().get(tab.path ?? '')?.withdrawn) removeTab(tab);
    // Subgraphs are open without a tab, and one whose file is gone must not live on.
    for (const { path, conflict, dirty } of documents.get().values())
      if (conflict && !dirty && !workspace.get().tabs.some((tab) => tab.view === 'file' && tab.path === path))
        closeDocument(path);
  };
  changes.subscribe(look);
  documents.subscribe(look);
  addEventListener('beforeunload', (event) => {
    if (unsavedDocuments().length > 0) event.preventDefault();
  });
}
