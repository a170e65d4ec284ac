import { call, type FileKind, type FileText, readFile } from '../api';
import { equal, type JsonObject } from '../json/value';
import { ask } from '../shell/dialogs';
import { Store } from '../store';
import { kinds } from './kinds';
import { Revision } from './revision';

/** All that are open, by path, whether or not they have a tab. */
export const documents = new Store<ReadonlyMap<string, Doc>>(new Map());
/** Counts the changes to all documents. */
export const changes = new Store(0);
/** The path of the file that was last saved, or changed on disk. */
export const lastSaved = new Store('');

const announce = () => changes.set(changes.get() + 1);

/** One step to undo or redo, which `together` may share among files. */
interface Step {
  revision: Revision;
  group?: Set<Doc>;
}

let openGroup: Set<Doc> | undefined;

/** Makes one undo step of changes to several files. Saving one of them then saves the others. */
export function together(change: () => void): void {
  const outer = openGroup;
  openGroup ??= new Set();
  try {
    change();
  } finally {
    openGroup = outer;
  }
}

let editsUnderWay: Promise<unknown> = Promise.resolve();

/** Marks an edit that waits for the server, so that a save which is asked for meanwhile includes it. */
export function underWay<T>(edit: Promise<T>): Promise<T> {
  editsUnderWay = Promise.allSettled([editsUnderWay, edit]);
  return edit;
}

export const editsDone = (): Promise<unknown> => editsUnderWay;

const maxSteps = 500;

/** An open file. Components follow it with `useDocument`. */
export class Doc {
  /** Whether the file changed or vanished on disk, under what is shown here. */
  conflict = false;
  /** Whether it is a new file whose making was undone from another, so that there is nothing to save. */
  withdrawn = false;
  private readonly wasMadeHere: boolean;
  private isClosed = false;
  private revision: Revision;
  private past: Step[] = [];
  private future: Step[] = [];
  private mergeKey?: string;
  private readonly companions = new Set<Doc>();
  private busy: Promise<unknown> = Promise.resolve();

  /** A new file has no `disk`, and may start with a `value`. */
  constructor(
    readonly path: string,
    readonly kind: FileKind,
    private disk: Pick<FileText, 'text' | 'version'> | null,
    value?: JsonObject,
  ) {
    this.wasMadeHere = disk === null;
    const read = this.parse(disk?.text ?? '');
    this.revision = value ? read.with(value) : read;
  }

  get value(): JsonObject {
    return this.revision.value;
  }

  /** As it was last read or saved. */
  get valueOnDisk(): JsonObject {
    return this.parse(this.disk?.text ?? '').value;
  }

  /** What saving would write. */
  get text(): string {
    return this.revision.text;
  }

  get broken(): boolean {
    return this.revision.broken;
  }

  get isNew(): boolean {
    return this.disk === null;
  }

  get dirty(): boolean {
    return !this.withdrawn && this.text !== this.disk?.text;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** One undo step, unless the change before had the same `mergeKey`. Throws if the file is no JSON object. */
  update(change: (value: JsonObject) => JsonObject, mergeKey?: string): void {
    if (this.broken) throw new Error(`${this.path} must be mended as text first.`);
    const value = change(this.value);
    if (this.text === '' || !equal(value, this.value)) this.advance(this.revision.with(value), mergeKey);
  }

  setText(text: string, mergeKey?: string): void {
    if (text !== this.text) this.advance(this.parse(text, this.revision.lostComments), mergeKey);
  }

  /** Both give the other files of the step that could not go along. */
  undo(): string[] {
    return this.travel('past', 'future');
  }

  redo(): string[] {
    return this.travel('future', 'past');
  }

  /** Asks before anything would be lost. Gives whether all was saved, and throws an `ApiError`. */
  async save(): Promise<boolean> {
    await editsDone();
    const all = new Set<Doc>([this]);
    for (const doc of all) doc.companions.forEach((companion) => all.add(companion));
    // Last comes the file that refers to the others.
    for (const doc of [...all].reverse()) if (!(await doc.inTurn(() => doc.write()))) return false;
    for (const doc of all) doc.companions.clear();
    return true;
  }

  /** Follows the file on disk, unless that would lose edits. Gives whether another program has changed it. */
  refresh(): Promise<boolean> {
    return this.inTurn(async () => {
      const file = await readFile(this.path).catch(() => null);
      const differs = file?.version !== this.disk?.version;
      if (file && differs && (!this.dirty || file.text === this.text)) this.adopt(file);
      else this.conflict = differs;
      announce();
      return differs;
    });
  }

  /** Takes the file on disk. The edits are one undo step away. */
  revert(): Promise<void> {
    return this.inTurn(async () => this.adopt(await readFile(this.path)));
  }

  /** Ends its part in other files' steps and saves. */
  close(): void {
    for (const companion of this.companions) companion.companions.delete(this);
    this.isClosed = true;
  }

  private parse(text: string, lostComments?: readonly string[]): Revision {
    return Revision.of(text, kinds[this.kind].blank, lostComments);
  }

  /** A save must not cross another, nor be taken for a change on disk. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.busy.then(work);
    this.busy = done.catch(() => undefined);
    return done;
  }

  private adopt(file: FileText): void {
    this.disk = file;
    this.conflict = false;
    if (file.text === this.text) this.revision = this.revision.settled();
    else this.advance(this.parse(file.text));
    announce();
  }

  private advance(revision: Revision, mergeKey?: string): void {
    const merges = openGroup ? openGroup.has(this) : mergeKey !== undefined && mergeKey === this.mergeKey;
    if (!merges) this.past = [...this.past.slice(1 - maxSteps), { revision: this.revision, group: openGroup }];
    this.accompany(openGroup?.add(this));
    this.future = [];
    this.withdrawn = false;
    this.mergeKey = openGroup ? undefined : mergeKey;
    this.revision = revision;
    announce();
  }

  private accompany(group: Set<Doc> | undefined): void {
    for (const doc of group ?? []) {
      if (doc.isClosed) continue;
      doc.companions.add(this);
      this.companions.add(doc);
    }
  }

  /** Another file of a shared step goes along only if that step is its next too, so its later edits are safe. */
  private travel(from: 'past' | 'future', to: 'past' | 'future'): string[] {
    const group = this[from].at(-1)?.group;
    const leftBehind: string[] = [];
    for (const doc of group ?? [this]) {
      // A file that the step made stays once it is saved, since others may use it by now.
      if (doc !== this && doc.wasMadeHere && !doc.isNew && doc.past[0]?.group === group) continue;
      const step = doc[from].at(-1);
      if (!step || step.group !== group || doc.isClosed) {
        const hasStep = doc.past.some((other) => other.group === group);
        if (doc !== this && hasStep === (from === 'past')) leftBehind.push(doc.path);
        continue;
      }
      doc[from].pop();
      doc[to].push({ revision: doc.revision, group });
      doc.revision = step.revision;
      doc.mergeKey = undefined;
      doc.withdrawn = doc !== this && doc.isNew && !doc.canUndo;
      doc.accompany(group);
    }
    announce();
    return leftBehind;
  }

  private async write(): Promise<boolean> {
    if (!this.dirty && !this.conflict) return true;
    const { revision } = this;
    const lost = revision.lostComments;
    if (lost.length > 0 && !(await this.agreesToLose(lost))) return false;
    for (let version = this.disk?.version ?? null; ;) {
      const request = { path: this.path, text: revision.text, version };
      const answer: { saved: boolean; version: string | null } = await call('files/write', request);
      version = answer.version;
      if (answer.saved) {
        this.disk = { text: revision.text, version: version ?? '' };
        break;
      }
      this.conflict = true;
      announce();
      if (!(await this.agreesToOverwrite(version !== null))) return false;
    }
    if (this.revision === revision) this.revision = revision.settled();
    this.conflict = false;
    this.mergeKey = undefined;
    announce();
    lastSaved.set(this.path);
    return true;
  }

  private async agreesToLose(comments: readonly string[]): Promise<boolean> {
    const choice = await ask({
      title: comments.length === 1 ? 'Saving drops a comment' : `Saving drops ${comments.length} comments`,
      text: `In ${this.path}, these belong to what you removed or moved:`,
      detail: comments.join('\n'),
      choices: ['Cancel', 'Save without them'],
    });
    return choice === 'Save without them';
  }

  private async agreesToOverwrite(exists: boolean): Promise<boolean> {
    const agree = exists ? 'Overwrite' : 'Save again';
    const choice = await ask({
      title: `${this.path} ${exists ? 'has changed on disk' : 'is gone from the disk'}`,
      text: exists ? 'Saving would replace what another program wrote there.' : 'Another program moved or deleted it.',
      choices: ['Cancel', agree],
    });
    return choice === agree;
  }
}
