import { Bug, Joystick, X } from 'lucide-react';

import { useDocuments } from '../documents';
import { useStore } from '../store';
import { KindIcon } from './KindIcon';
import { attempt, closeTab, showTab, type Tab, tabKey, workspace } from './workspace';

function titleOf(tab: Tab): string {
  const name = tab.path?.split('/').at(-1);
  if (tab.view === 'debugger') return name ? `Debug ${name}` : 'Debugger';
  return name ?? 'Input lab';
}

export function Tabs() {
  const { tabs, active } = useStore(workspace);
  const documents = useDocuments();
  return (
    <div className="tabs" role="tablist" aria-label="Open views">
      {tabs.map((tab) => {
        const doc = documents.find(({ path }) => tab.view === 'file' && path === tab.path);
        return (
          <div
            key={tabKey(tab)}
            className={tab === active ? 'tab active' : 'tab'}
            onAuxClick={(event) => event.button === 1 && attempt(closeTab(tab))}
          >
            <button
              role="tab"
              aria-selected={tab === active}
              title={tab.path ?? undefined}
              onClick={() => showTab(tab)}
            >
              {doc ? <KindIcon kind={doc.kind} /> : tab.view === 'lab' ? <Joystick /> : <Bug />}
              {titleOf(tab)}
              {doc?.dirty && <span className="unsaved" role="img" aria-label="unsaved" />}
            </button>
            <button className="icon" aria-label={`Close ${titleOf(tab)}`} onClick={() => attempt(closeTab(tab))}>
              <X />
            </button>
          </div>
        );
      })}
    </div>
  );
}
