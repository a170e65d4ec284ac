import { openDocument } from '../documents';
import { showTab, type Tab, workspace } from './workspace';

const key = 'reprise.tabs';

/** Brings back the tabs that the page had before a reload, and keeps them for the next. */
export async function restoreTabs(): Promise<void> {
  const { tabs, active } = JSON.parse(sessionStorage.getItem(key) ?? '{"tabs": []}') as { tabs: Tab[]; active?: Tab };
  const keep = () => sessionStorage.setItem(key, JSON.stringify(workspace.get()));
  workspace.subscribe(keep);
  for (const tab of tabs) {
    const exists = tab.view !== 'file' || (await openDocument(tab.path).catch(() => null));
    if (exists) showTab(tab, tab.view === active?.view && tab.path === active.path);
  }
  // The user may have opened a tab before this began.
  keep();
}
