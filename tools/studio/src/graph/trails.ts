import { openFile } from '../shell/workspace';
import { Store, useStore } from '../store';

// A subgraph opens in a tab of its own, so that saving and undo mean the file that is shown.
const trails = new Store<ReadonlyMap<string, readonly string[]>>(new Map());

/** The graphs through which a file was last reached, and then the file itself. */
export const useTrail = (file: string) => useStore(trails).get(file) ?? [file];

/** Opens the last of these files, as reached through the others. */
export function openTrail(files: readonly string[]) {
  const file = files.at(-1);
  if (file === undefined) return;
  trails.set(new Map(trails.get()).set(file, files.slice(0, files.indexOf(file) + 1)));
  openFile(file);
}
