import { Bug, ChevronDown, ChevronRight, Joystick, Plus, Rewind } from 'lucide-react';
import { useState } from 'react';

import type { FileKind } from '../api';
import { useDocuments } from '../documents';
import { useStore } from '../store';
import { KindIcon } from './KindIcon';
import { newFile } from './newFile';
import { attempt, openDebugger, openFile, showTab, useFiles, useInfo, workspace } from './workspace';

interface Entry {
  path: string;
  kind: FileKind;
}

/** `prefix` is empty, or ends with a slash. */
function FolderContent({ prefix, entries }: { prefix: string; entries: readonly Entry[] }) {
  const { active } = useStore(workspace);
  const folderOf = ({ path }: Entry) => /^([^/]*)\//.exec(path.slice(prefix.length))?.[1];
  const folders = [...new Set(entries.flatMap((entry) => folderOf(entry) ?? []))];
  return (
    <ul>
      {folders.map((name) => (
        <Folder
          key={`${name}/`}
          name={name}
          prefix={`${prefix}${name}/`}
          entries={entries.filter((entry) => folderOf(entry) === name)}
        />
      ))}
      {entries
        .filter((entry) => folderOf(entry) === undefined)
        .map(({ path, kind }) => (
          <li key={path}>
            <button className="row" title={path} aria-current={active?.path === path} onClick={() => openFile(path)}>
              <KindIcon kind={kind} />
              <span>{path.slice(prefix.length)}</span>
            </button>
          </li>
        ))}
    </ul>
  );
}

function Folder({ name, prefix, entries }: { name: string; prefix: string; entries: readonly Entry[] }) {
  const [isOpen, setOpen] = useState(true);
  return (
    <li>
      <button className="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        <span>{name}</span>
      </button>
      {isOpen && <FolderContent prefix={prefix} entries={entries} />}
    </li>
  );
}

function FileList() {
  const [filter, setFilter] = useState('');
  const all = new Map<string, Entry>([...useDocuments(), ...useFiles()].map((entry) => [entry.path, entry]));
  const entries = [...all.values()]
    .filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase()))
    .sort((a, b) => a.path.localeCompare(b.path));
  return (
    <>
      <div className="file-tools">
        <input
          type="search"
          aria-label="Find a file"
          placeholder="Find a file"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <button className="icon" aria-label="New file" title="New file" onClick={() => attempt(newFile())}>
          <Plus />
        </button>
      </div>
      <nav aria-label="Files">
        <FolderContent prefix="" entries={entries} />
        {entries.length === 0 && <p className="hint">{filter ? 'No file has that name.' : 'No content here yet.'}</p>}
      </nav>
    </>
  );
}

export function Sidebar() {
  const { game, folder } = useInfo();
  return (
    <aside className="sidebar">
      <header title={folder}>
        <span className="logo">
          <Rewind />
        </span>
        <div>
          <strong>Reprise Studio</strong>
          <small>{game ?? folder.split('/').at(-1)}</small>
        </div>
      </header>
      <FileList />
      <footer>
        <button className="row" onClick={() => openDebugger()}>
          <Bug /> Debugger
        </button>
        <button className="row" onClick={() => showTab({ view: 'lab', path: null })}>
          <Joystick /> Input lab
        </button>
      </footer>
    </aside>
  );
}
