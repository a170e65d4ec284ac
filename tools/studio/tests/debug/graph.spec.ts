import { join } from 'node:path';

import type { Page } from '@playwright/test';

import { expect, hold, run, test } from '../fixture';
import { DebuggerPage } from './debugger';

async function runAlone(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: 'Debugger' }).click();
  await page.getByRole('region', { name: 'A graph alone' }).getByRole('button', { name }).click();
}

test('a graph runs alone on the inputs that are set, as under reprise graph run', async ({ studio, page }) => {
  const s = await studio({ content: 'tests/script/cases/weapon' });
  await runAlone(page, 'main.graph.json');
  const debug = new DebuggerPage(page);
  const trigger = debug.panel('Inputs').getByRole('checkbox', { name: 'Trigger' });
  await debug.simulated();
  for (const tick of [1, 16]) {
    await debug.go(tick - 1);
    await trigger.click();
    await debug.expectTick(tick);
  }
  await debug.go(19);
  const sets = ['--set', '1:Trigger=true', '--set', '16:Trigger=false'];
  const printed = run('reprise', ['graph', 'run', join(s.folder, 'main.graph.json'), '--ticks', '20', ...sets]);
  await expect(debug.rows('Log')).toHaveText(printed.trim().split('\n').reverse());

  await debug.button('Break on spend').click();
  expect(await debug.find('Previous breakpoint')).toBe(15);
  expect(await debug.find('Previous breakpoint')).toBe(7);
  await expect(debug.node('spend')).toHaveAttribute('data-pulsed', 'true');
  await expect(debug.node('reload')).toHaveAttribute('data-active', 'true');
  await expect(debug.root.getByRole('list', { name: 'Pulses' })).toContainText('fire.OnRepeat → spend.In');
  await expect(debug.root.getByRole('list', { name: 'Variables' }).getByRole('listitem')).toHaveText([
    'Trigger true',
    'Ammo 0',
    'Empty true',
  ]);
  await debug.button('Step back').click();
  await expect(debug.node('reload')).not.toHaveAttribute('data-active', 'true');
  await expect(debug.root.getByTitle('reload: ticks 7 to 11')).toBeVisible();

  s.write('main.graph.json', s.read('main.graph.json').replace('"ticks": 5', '"ticks": 3'));
  await expect(debug.outcome).toContainText(/tick 10: .*Ammo 0 → 3/);

  await debug.button('Remove 1:Trigger=true').click();
  await expect(debug.rows('Log')).toHaveCount(0);
});

test('two changes of the inputs both count, however slow the server is', async ({ studio, page }) => {
  await studio({ content: 'tests/script/cases/weapon' });
  await runAlone(page, 'main.graph.json');
  const debug = new DebuggerPage(page);
  await debug.simulated();
  await debug.go(0);
  const opening = await hold(page, 'debug/open');
  await debug.panel('Inputs').getByRole('checkbox', { name: 'Trigger' }).click();
  await debug.enter('Length', '50');
  opening.release();
  await expect(debug.button('Remove 1:Trigger=true')).toBeVisible();
  await expect(debug.root.getByRole('textbox', { name: 'Length' })).toHaveValue('50');
});

test('a graph that does not load says why, and opens once it is mended', async ({ studio, page }) => {
  const graph = (type: string) => JSON.stringify({ nodes: [{ id: 'start', type }] });
  const s = await studio({ files: { 'a.graph.json': graph('Entri') } });
  await runAlone(page, 'a.graph.json');
  await expect(page.getByRole('alert')).toContainText('did you mean "Entry"?');
  s.write('a.graph.json', graph('Entry'));
  await expect(new DebuggerPage(page).node('start')).toBeVisible();
});

test('names and log lines stay text, and a wrong input is refused', async ({ studio, page }) => {
  const markup = '<img src=x onerror=document.title=1>';
  const graph = {
    variables: [
      { name: 'Motto', type: 'string', access: 'getset', value: markup },
      { name: 'Count', type: 'int', access: 'set' },
    ],
    nodes: [
      { id: '<b', type: 'Entry' },
      { id: 'say', type: 'Log', value: 'Motto' },
    ],
    links: ['<b.Out -> say.In'],
  };
  await studio({ files: { 'a.graph.json': JSON.stringify(graph) } });
  await runAlone(page, 'a.graph.json');
  const debug = new DebuggerPage(page);
  await debug.go(0);
  for (const panel of ['Log', 'Fields', 'Graph']) await expect(debug.panel(panel)).toContainText(markup);
  await expect(debug.root.getByRole('list', { name: 'Pulses' })).toHaveText('<b.Out → say.In');
  await expect(page.locator('img')).toHaveCount(0);

  await debug.enter('Count', 'many');
  await expect(debug.panel('Inputs').getByRole('alert')).toContainText('variable "Count" is int');
  await debug.enter('Count', '7');
  await expect(debug.field('reprise.Graphs.a.graph.json.Count')).toHaveText('7');

  const opening = await hold(page, 'debug/open');
  await debug.enter('Count', 'few');
  await debug.button('Remove 1:Count=7').click();
  opening.release();
  await expect(debug.button('Remove 1:Count=7')).toBeHidden();
});
