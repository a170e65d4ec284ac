import '@xyflow/react/dist/style.css';
import './theme.css';
import './shell/shell.css';
import './forms/forms.css';

import { createRoot } from 'react-dom/client';

import { call } from './api';
import { lookAtFolder, watchFolder } from './documents/listing';
import { App } from './shell/App';
import { restoreTabs } from './shell/session';
import { attempt, type Info, info, keepEditsInSight, openDebugger } from './shell/workspace';

async function start(): Promise<void> {
  // A restored tab looks in the list for the other half of a dump. `watchFolder` reports a failure and tries again.
  const [given] = await Promise.all([call<Info>('info'), lookAtFolder().catch(() => undefined)]);
  info.set(given);
  if (given.game !== null) document.title = `${given.game} · Reprise Studio`;
  if (given.replay !== null) openDebugger();
  await restoreTabs();
}

keepEditsInSight();
attempt(start());
attempt(watchFolder());
createRoot(document.getElementById('studio') ?? document.body).render(<App />);
