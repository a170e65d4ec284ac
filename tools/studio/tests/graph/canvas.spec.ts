import { expect, run, test } from '../fixture';
import { boxOf, caseFile, caseFolder, Editor, graphText, runCase, savedGraph, type GraphFile } from './editor';
import { weapons } from './largeGraph';

const main = 'main.graph.json';
const savedWeapon = () => JSON.parse(caseFile('weapon', main)) as GraphFile;

test('a file without positions is laid out, and stays as it is until a node moves', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('weapon') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.fitted();
  const ids = savedGraph(server).nodes.map(({ id }) => String(id));
  const expectTidy = async () => {
    const boxes = new Map(await Promise.all(ids.map(async (id) => [id, await boxOf(editor.node(id))] as const)));
    for (const [id, a] of boxes)
      for (const [other, b] of boxes) {
        const overlap = a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        expect(overlap, `${id} and ${other}`).toBe(id === other);
      }
    for (const link of savedGraph(server).links ?? []) {
      const [from, to] = link.split(' -> ').map((end) => boxes.get(end.split('.')[0] ?? ''));
      expect(from && to && from.x + from.width < to.x, link).toBe(true);
    }
    expect(boxes.get('armed')?.y).toBeLessThan(boxes.get('dry')?.y ?? 0);
  };
  await expect(expectTidy).toPass();
  await expect(editor.button('Save')).toBeDisabled();

  await editor.drag((await boxOf(editor.node('fill'))).middle, (await boxOf(editor.node('armed'))).middle);
  await editor.save();
  expect(Object.keys(savedGraph(server).layout ?? {})).toEqual(ids);
  expect(savedGraph(server).layout?.fill?.[0]).toBeLessThan(savedGraph(server).layout?.reload?.[0] ?? 0);
  await page.keyboard.press('l');
  await editor.save();
  await expect(expectTidy).toPass();
  expect(runCase(server, 'weapon')).toBe(caseFile('weapon', 'expected'));
});

test('several nodes are selected, moved and deleted, and each step is undone and redone', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('weapon') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.select('fire', 'reload');
  await expect(editor.selected()).toHaveText(['fire', 'reload']);
  await page.keyboard.press('Escape');
  await expect(editor.selected()).toHaveCount(0);

  const [spend, left] = [await boxOf(editor.node('spend')), await boxOf(editor.node('left'))];
  await editor.drag({ x: spend.x + 20, y: spend.y - 30 }, left.middle);
  await expect(editor.selected()).toHaveText(['spend', 'left']);
  await editor.drag(spend.middle, { x: spend.middle.x, y: spend.middle.y - 100 });
  await expect.poll(async () => (await boxOf(editor.node('left'))).y).toBeLessThan(left.y - 90);
  await page.keyboard.press('Delete');
  await editor.save();
  expect(server.read(main)).not.toMatch(/spend|left/);

  await page.keyboard.press('Control+z');
  await expect(editor.link('spend.Out -> left.In')).toBeAttached();
  await page.keyboard.press('Control+z');
  await expect.poll(async () => (await boxOf(editor.node('left'))).y).toBeCloseTo(left.y);
  await editor.save();
  expect(server.read(main)).toBe(caseFile('weapon', main));
  await page.keyboard.press('Control+y');
  await page.keyboard.press('Control+y');
  await expect(editor.node('spend')).toHaveCount(0);
});

test('nodes are copied with their links, and into another file with their variables', async ({ page, studio }) => {
  const subgraph = { id: 'push', type: 'Subgraph', graph: 'child.graph.json' };
  const weapon = savedWeapon();
  const server = await studio({
    files: {
      [main]: graphText({ ...weapon, nodes: [...weapon.nodes, subgraph] }),
      'child.graph.json': graphText({ nodes: [] }),
      'more/other.graph.json': '',
    },
  });
  await server.open(main);
  const editor = new Editor(page);
  await editor.select('dry', 'reload', 'push');
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Control+v');
  await expect(editor.selected()).toHaveText(['dry2', 'reload2', 'push2']);
  await editor.save();
  expect(savedGraph(server).links).toEqual([...(weapon.links ?? []), 'dry2.WhileTrue -> reload2.Begin']);
  expect(savedGraph(server).variables).toEqual(weapon.variables);
  await expect(editor.link('dry2.WhileTrue -> reload2.Begin')).toBeAttached();

  await editor.button('Empty').click();
  await expect(editor.button('Used by 3 nodes')).toBeVisible();
  await page.keyboard.press('Control+x');
  await expect(editor.node('dry2')).toHaveCount(0);
  await server.open('more/other.graph.json');
  await expect(editor.view.getByText('An empty graph')).toBeVisible();
  await page.keyboard.press('Control+v');
  await editor.save();
  const other = savedGraph(server, 'more/other.graph.json');
  expect(other.variables?.map(({ name }) => name)).toEqual(['Ammo', 'Empty']);
  expect(other.nodes[2]).toEqual({ ...subgraph, id: 'push2', graph: '../child.graph.json' });
});

test('a link is selected, moved to another input and deleted', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('weapon') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.fitted();
  await page.mouse.click(...(await middleOf('spend.Out -> left.In')));
  const end = await boxOf(editor.view.locator('.react-flow__edgeupdater-target'));
  await editor.drag({ x: end.x + 2, y: end.middle.y }, (await boxOf(editor.port('reloaded.In'))).middle);
  await page.mouse.click(...(await middleOf('fill.Out -> reloaded.In')));
  await page.keyboard.press('Delete');
  await editor.save();
  expect(savedGraph(server).links).toEqual(
    savedWeapon()
      .links?.slice(0, -1)
      .map((link) => link.replace('left.In', 'reloaded.In')),
  );

  async function middleOf(link: string) {
    const ends = await Promise.all(link.split(' -> ').map((port) => boxOf(editor.port(port))));
    const mean = (axis: 'x' | 'y') => ends.reduce((sum, box) => sum + box.middle[axis] / 2, 0);
    return [mean('x'), mean('y')] as const;
  }
});

test("a state's rarer outputs unfold while it is selected", async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('weapon') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.select('reload');
  await expect(editor.port('reload.OnAborted')).toHaveCount(0);
  await editor.button('More outputs').click();
  await editor.dragFrom('reload.OnAborted', editor.port('left.In'));
  await page.keyboard.press('Escape');
  await expect(editor.port('reload.OnBegin')).toHaveCount(0);
  await expect(editor.port('reload.OnAborted')).toBeVisible();
  await expect(editor.link('reload.OnAborted -> left.In')).toBeAttached();
});

test('a machine is a tree, scopes differ from events, and transitions show on request', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('guard') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.fitted();
  const [idle, patrol, chase] = await Promise.all(['idle', 'patrol', 'chase'].map((id) => boxOf(editor.node(id))));
  expect([patrol?.x, chase?.x]).toEqual([idle?.x, idle?.x]);
  expect(idle && patrol && chase && idle.y < patrol.y && patrol.y < chase.y).toBe(true);
  const stroke = (link: string) =>
    editor
      .link(link)
      .locator('.line')
      .evaluate((line) => getComputedStyle(line).stroke);
  const links = ['brain.States -> idle.In', 'idle.OnStart -> nap.Begin', 'nap.OnFinished -> toPatrol.In'];
  expect(new Set(await Promise.all(links.map(stroke))).size).toBe(3);

  const arrows = editor.view.locator('[data-kind="transition"]');
  await expect(arrows).toHaveCount(0);
  await editor.select('chase');
  await expect(arrows).toHaveAttribute('data-link', 'toChase => chase');
  await editor.button('Transitions').click();
  await expect(arrows).toHaveCount(3);

  await editor.select('idle');
  await editor.field('name').click();
  await editor.enter('Rest');
  await editor.save();
  expect(server.read(main)).toBe(caseFile('guard', main).replaceAll('"Idle"', '"Rest"'));
});

test('a subgraph opens with breadcrumbs, and its new entry is a port of its parent', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('subgraph') });
  await server.open(main);
  const editor = new Editor(page);
  const crumbs = editor.view.getByRole('navigation', { name: 'Breadcrumbs' });
  await expect(editor.port('push.Landed')).toBeVisible();
  await editor.node('push').locator('header').dblclick();
  await expect(crumbs.locator('button, b')).toHaveText(['main', 'child']);
  await page.keyboard.press('a');
  await editor.pick('entry');
  await editor.field('name').fill('Again');
  await crumbs.getByRole('button', { name: 'main' }).click();
  await expect(crumbs).toHaveText('main');
  await expect(editor.port('push.Again')).toBeVisible();
});

test('a graph is made without a mouse', async ({ page, studio }) => {
  const server = await studio({ files: { [main]: '' } });
  await server.open(main);
  const editor = new Editor(page);
  const { keyboard } = page;
  await expect(editor.view.getByText('An empty graph')).toBeVisible();
  await keyboard.press('a');
  await editor.pick('entry');
  await editor.save();
  const [x, y = 0] = savedGraph(server).layout?.entry ?? [];
  for (const text of ["'first'", "'second'"]) {
    await editor.view.getByLabel('Entry entry').press('Space');
    await editor.field('Link Out to').press('n');
    await editor.pick('log');
    await editor.enter(text);
  }
  await editor.view.getByLabel('Entry entry').press('Space');
  await keyboard.press('ArrowDown');
  await editor.button('Pulse log2.In earlier').press('Enter');
  await editor.save();
  expect(savedGraph(server).layout?.entry).toEqual([x, y + 5]);
  expect(run('reprise', ['graph', 'run', `${server.folder}/${main}`, '--ticks', '1'])).toBe('0 second\n0 first\n');
});

test('a large graph is laid out as an overview, and has its ports and links up close', async ({ page, studio }) => {
  const { layout, ...large } = weapons(500);
  const server = await studio({ files: { [main]: graphText(large) } });
  await server.open(main);
  const editor = new Editor(page);
  await expect(editor.view.locator('.block[data-node]')).toHaveCount(500);
  await editor.view.getByLabel('Repeat fire25', { exact: true }).press('Space');
  await page.keyboard.press('f');
  await expect(editor.link('fire25.OnRepeat -> spend25.In')).toBeAttached();
  await editor.dragFrom('fire25.OnFinished', editor.port('reload25.Abort'));
  await expect(editor.link('fire25.OnFinished -> reload25.Abort')).toBeAttached();
});
