import { rmSync } from 'node:fs';
import { join } from 'node:path';

import { expect, run, test } from '../fixture';

test('a game’s studio starts on broken content, and knows the game’s own nodes', async ({ server }) => {
  const path = 'specials/fireball.graph.json';
  const content = 'examples/duel/content';
  const broken = await server({ program: 'duel', content, files: { 'fighter.json': '{' } });
  const uncatalogued = await server({
    program: 'duel',
    content,
    prepare: (folder) => rmSync(join(folder, 'catalogue.json')),
  });
  for (const own of [broken, uncatalogued, await server({ content })])
    expect(await own.call('check', { path, text: own.read(path) })).toMatchObject({ ok: true });
});

test('a game’s catalogue teaches its nodes to `reprise check`', async ({ server }) => {
  const { folder } = await server({ content: 'examples/duel/content' });
  const check = () => run('reprise', ['check', '--content', folder, join(folder, 'specials/fireball.graph.json')]);
  rmSync(join(folder, 'catalogue.json'));
  expect(check).toThrow();
  run('duel', ['catalogue', '--content', folder]);
  expect(check()).toContain(': ok');
});

test('the game that `reprise new` makes opens in the studio', async ({ studio, page }) => {
  const made = await studio({ prepare: (folder) => run('reprise', ['new', folder]) });
  await made.open('content/coin.graph.json');
  await expect(page.locator('[data-node]')).toHaveCount(4);
  await expect(page.getByText('No problems')).toBeVisible();
});

test('a missing folder or replay is named', () => {
  expect(() => run('reprise', ['studio', 'nowhere'])).toThrow('nowhere: there is no such folder');
  expect(() => run('duel', ['studio', 'nowhere.replay'])).toThrow(/\n.*nowhere.replay/);
});
