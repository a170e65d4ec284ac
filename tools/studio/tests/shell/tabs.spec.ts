import { rmSync } from 'node:fs';
import { join } from 'node:path';

import { expect, hold, test } from '../fixture';
import { caseFolder, Editor } from '../graph/editor';

test('a file that is slow to load does not cover the one that was chosen after it', async ({ studio, page }) => {
  const s = await studio({ files: { 'slow.json': '{}', 'quick.json': '{}' } });
  const reading = await hold(page, 'files/read', 'slow.json');
  await page.getByTitle('slow.json').click();
  await reading.asked;
  await s.open('quick.json');
  reading.release();
  await expect(page.getByRole('tab')).toHaveCount(2);
  await expect(page.getByRole('tab', { selected: true })).toHaveText('quick.json');
});

test('a subgraph whose file is deleted leaves the list', async ({ studio, page }) => {
  const s = await studio({ content: caseFolder('subgraph') });
  const loaded = page.waitForResponse((answer) => answer.request().postData() === '{"path":"child.graph.json"}');
  await s.open('main.graph.json');
  await loaded;
  await new Editor(page).fitted();
  rmSync(join(s.folder, 'child.graph.json'));
  await expect(page.getByRole('navigation', { name: 'Files' }).getByRole('button')).toHaveText(['main.graph.json']);
});
