import type { FileKind } from '../api';
import { createDocument, nameProblem } from '../documents';
import { kindIds, kinds } from '../documents/kinds';
import { askText, showDialog } from './dialogs';
import { KindIcon } from './KindIcon';
import { openFile } from './workspace';

function askKind(): Promise<FileKind | null> {
  return showDialog<FileKind>('New file', (answer) => (
    <>
      <div className="kind-choices">
        {kindIds
          .filter((kind) => kinds[kind].ending)
          .map((kind) => (
            <button key={kind} onClick={() => answer(kind)}>
              <KindIcon kind={kind} /> {kinds[kind].name}
            </button>
          ))}
      </div>
      <footer>
        <button onClick={() => answer(null)}>Cancel</button>
      </footer>
    </>
  ));
}

export async function newFile(wanted?: FileKind): Promise<void> {
  const kind = wanted ?? (await askKind());
  if (kind === null) return;
  const { name, ending = '', blank } = kinds[kind];
  const pathOf = (typed: string) =>
    typed.trim().endsWith(ending) ? typed.trim() : typed.trim().replace(/\.json$/, '') + ending;
  const typed = await askText({
    title: `New ${name.toLowerCase()}`,
    label: `Name (it ends in ${ending})`,
    problem: (text) => nameProblem(pathOf(text)),
  });
  if (typed !== null) openFile((await createDocument(pathOf(typed), blank)).path);
}
