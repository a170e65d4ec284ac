import { Bug, Joystick } from 'lucide-react';

import { Debugger } from '../debug';
import { documents } from '../documents/doc';
import { connected } from '../documents/listing';
import { InputLab } from '../input';
import { useStore } from '../store';
import { Dialogs } from './dialogs';
import { FileView } from './FileView';
import { Guarded } from './Guarded';
import { KindIcon } from './KindIcon';
import { newFile } from './newFile';
import { Sidebar } from './Sidebar';
import { Tabs } from './Tabs';
import { attempt, dismiss, notices, openDebugger, showTab, type Tab, tabKey, useInfo, workspace } from './workspace';

function Welcome() {
  const { folder } = useInfo();
  const starts = [
    [<KindIcon kind="graph" />, 'New graph', 'Script an ability by linking nodes.', () => attempt(newFile('graph'))],
    [
      <KindIcon kind="machine" />,
      'New state machine',
      'Arrange and tune the game’s states.',
      () => attempt(newFile('machine')),
    ],
    [
      <Joystick />,
      'Try a command',
      'Play a motion, and see why it fires or fails.',
      () => showTab({ view: 'lab', path: null }),
    ],
    [<Bug />, 'Debug backwards', 'Scrub through a graph’s run or a replay.', () => openDebugger()],
  ] as const;
  return (
    <div className="empty-state welcome">
      <h1>Open a file, or start here</h1>
      <p>{folder}</p>
      <div>
        {starts.map(([icon, title, text, start]) => (
          <button key={title} onClick={start}>
            {icon}
            <strong>{title}</strong>
            <span>{text}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

function View({ tab, active }: { tab: Tab; active: boolean }) {
  const doc = useStore(documents).get(tab.path ?? '');
  if (tab.view === 'debugger') return <Debugger path={tab.path} active={active} />;
  if (tab.view === 'lab') return <InputLab active={active} />;
  return doc && <FileView doc={doc} active={active} />;
}

function Notices() {
  return (
    <div className="notices" role="status">
      {useStore(notices).map((notice) => (
        <div key={notice.text} className={notice.isError ? 'notice failed' : 'notice'} onClick={() => dismiss(notice)}>
          {notice.text}
        </div>
      ))}
    </div>
  );
}

export function App() {
  const { tabs, active } = useStore(workspace);
  return (
    <>
      <Sidebar />
      <main>
        {!useStore(connected) && (
          <div className="banner" role="alert">
            The studio’s program does not answer, so nothing can be saved. Copy any unsaved text before you close this
            page.
          </div>
        )}
        {tabs.length === 0 ? <Welcome /> : <Tabs />}
        {tabs.map((tab) => (
          <div key={tabKey(tab)} className="tab-view" role="tabpanel" hidden={tab !== active}>
            <Guarded>
              <View tab={tab} active={tab === active} />
            </Guarded>
          </div>
        ))}
      </main>
      <Notices />
      <Dialogs />
    </>
  );
}
