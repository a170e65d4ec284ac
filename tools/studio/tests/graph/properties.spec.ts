import { expect, test } from '../fixture';
import { caseFolder, Editor, graphText, savedGraph } from './editor';

const main = 'main.graph.json';

test('an error shows at its node, property and column as it is typed', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('weapon') });
  await server.open(main);
  const editor = new Editor(page);
  const properties = editor.view.getByRole('region', { name: 'Properties' });
  await editor.select('armed');
  await page.keyboard.press('Enter');
  await page.keyboard.type("'é😀' != '' && !Emty");
  await expect(properties.getByRole('alert')).toHaveText('there is no variable "Emty"; did you mean "Empty"?');
  await expect(properties.locator('mark')).toHaveText('Emty');
  await expect(editor.field('condition')).toHaveAttribute('aria-invalid', 'true');
  await expect(editor.view.locator('[data-node][data-invalid]')).toHaveAttribute('data-node', 'armed');

  for (const key of ['Backspace', 'Backspace', 'p', 't', 'y']) await page.keyboard.press(key);
  await expect(properties.getByRole('alert')).toHaveCount(0);
  await page.keyboard.press('Control+z');
  await expect(editor.field('condition')).toHaveValue('Trigger && !Empty');

  await editor.button('Empty').click();
  await editor.field('expression').fill('Ammo + Trigger');
  await expect(editor.view.getByRole('region', { name: 'Variables' }).locator('mark')).toHaveText('+');
});

test('names are completed, and a problem in the list leads to its node', async ({ page, studio }) => {
  const server = await studio({ program: 'duel', content: 'examples/duel/content' });
  await server.open('specials/bear_hug.graph.json');
  const editor = new Editor(page);
  await editor.select('catch');
  await page.keyboard.press('Enter');
  for (const start of ['se', '.figh', '.hea', ' + dam']) {
    await page.keyboard.type(start);
    await page.keyboard.press('Tab');
  }
  await expect(editor.field('condition')).toHaveValue('self.Fighter.health + Damage');
  await editor.select('miss');
  await editor.view.getByRole('button', { name: /^1 problem.*expected bool/ }).click();
  await editor.view.getByRole('button', { name: /expected bool, but this is int/ }).click();
  await expect(editor.selected()).toHaveText('catch');
});

test("the palette has a game's own nodes, and the forms know its types", async ({ page, studio }) => {
  const server = await studio({ program: 'duel', content: 'examples/duel/content', files: { [main]: '' } });
  await server.open(main);
  const editor = new Editor(page);
  const options = editor.view.getByRole('listbox').getByRole('option');
  await editor.button('Add node').click();
  await expect(editor.view.getByRole('heading', { level: 4 }).first()).toHaveText('This game');
  await page.keyboard.type('by their weights');
  await expect(options).toHaveText([/^RandomBranch/]);
  await editor.enter('recov');
  await editor.enter('20');

  await page.keyboard.press('a');
  await editor.pick('timeline');
  await editor.button('Add to windows').click();
  await page.keyboard.type('Reach');
  await expect(editor.port('timeline.Reach')).toHaveClass(/scope/);
  await editor.field('Add to windows.0.hold').click();
  await editor.enter('Attack');
  await editor.enter('damage');
  await page.keyboard.type('1.5');
  await expect(editor.field('windows.0.hold.Attack.damage')).toHaveAttribute('aria-invalid', 'true');
  await editor.enter('40');
  await editor.field('Add to windows.0.attach').click();
  await editor.enter('Body');
  await editor.field('Add to windows.0.keyframes').click();
  await editor.enter('Body.position');
  await editor.enter('0');
  await editor.enter('[1, 2]');
  await expect(editor.view.locator('[data-invalid]')).toHaveCount(0);
  await editor.save();
  expect(savedGraph(server).nodes).toEqual([
    { id: 'recover', type: 'Recover', ticks: 20 },
    {
      id: 'timeline',
      type: 'Timeline',
      ticks: 30,
      windows: [
        {
          name: 'Reach',
          from: 0,
          hold: { Attack: { damage: 40 } },
          attach: { Body: {} },
          keyframes: { 'Body.position': { 0: [1, 2] } },
        },
      ],
    },
  ]);
});

test('an edit leaves the rest of the text as it was, with all that the editor does not know', async ({
  page,
  studio,
}) => {
  const text = `{
\t// The author's own layout.
\t"future": {"keep": [1.50, 9007199254740993]},
\t"nodes": [
\t\t{ "type":"Entry",   "id":"start" },

\t\t{"id": "delay", "type": "Wait", "ticks": 3, "colour": "red"}, /* slow */
\t\t{"id": "odd", "type": "Unheard", "size": 1e2},
\t\t17
\t],
\t"links": ["start.Out->delay.Begin", "gone.Out -> delay.Abort", "nonsense"],
\t"layout": {"start": [0, 0], "delay": [200, 0], "odd": [200.5, 200], "zoom": 2}
}`;
  const server = await studio({ files: { [main]: text } });
  await server.open(main);
  const editor = new Editor(page);
  await editor.button('Remove gone.Out -> delay.Abort').click();
  await editor.select('delay');
  await expect(editor.field('colour')).toHaveValue('red');
  await editor.field('ticks').fill('9007199254740995');
  await editor.save();
  expect(server.read(main)).toBe(
    text.replace('3, "c', '9007199254740995, "c').replace('"gone.Out -> delay.Abort", ', ''),
  );
});

test('a new id reaches the links, and a bad one is not taken', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('weapon') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.select('fire');
  await page.keyboard.press('F2');
  await editor.enter('dry');
  await expect(editor.view.getByText('Another node has this id.')).toBeVisible();
  await page.keyboard.type('er');
  await page.keyboard.press('Escape');
  await expect(editor.field('Node id')).toHaveValue('fire');
  await page.keyboard.press('F2');
  await editor.enter('shoot');
  await editor.button('Later').click();
  await editor.save();
  const { nodes, links } = savedGraph(server);
  expect(links?.slice(2, 4)).toEqual(['armed.WhileTrue -> shoot.Begin', 'shoot.OnRepeat -> spend.In']);
  expect(nodes.slice(4, 6).map(({ id }) => id)).toEqual(['dry', 'shoot']);
});

test('names stay text, whatever they spell', async ({ page, studio }) => {
  const markup = '<img src=x onerror=document.title=1>';
  const nodes = [
    { id: markup, type: markup, description: markup, [markup]: markup },
    { id: '__proto__', type: 'constructor' },
    { id: 'a"]b', type: 'Log', value: markup },
  ];
  const links = ['__proto__.toString -> a"]b.In'];
  const server = await studio({
    files: { [main]: graphText({ variables: [{ name: markup, type: markup }], nodes, links }) },
  });
  await server.open(main);
  const editor = new Editor(page);
  for (const { id } of nodes) {
    await editor.select(id);
    await expect(editor.field('Node id')).toHaveValue(id);
  }
  await editor.button(markup).click();
  await expect(editor.node(markup)).toContainText(markup);
  await expect(editor.link(links[0] ?? '')).toBeAttached();
  await expect(page.locator('img')).toHaveCount(0);
});
