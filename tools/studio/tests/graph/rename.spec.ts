import { expect, hold, test } from '../fixture';
import { caseFile, caseFolder, Editor, graphText, runCase } from './editor';

const main = 'main.graph.json';

const renamed = (text: string, from: string, to: string) =>
  text.replaceAll(from, to).replace(`"name": "${to}"`, `"name": "${to}", "was": "${from}"`);

test('a variable is renamed in its parents too, as one step', async ({ page, studio }) => {
  const nodes = [
    { id: 'run', type: 'RunGraph', graph: '../child.graph.json', on: 'self', set: { Amount: 'Amount' } },
    { id: 'other', type: 'RunGraph', graph: 'child.graph.json', on: 'self', set: { Amount: 1 } },
  ];
  const far = graphText({ variables: [{ name: 'Amount', type: 'int' }], nodes });
  const server = await studio({ content: caseFolder('subgraph'), files: { 'more/far.graph.json': far } });
  await server.open('child.graph.json');
  const editor = new Editor(page);
  await editor.rename('Amount', 'Force');
  await expect(editor.node('add')).toContainText('Sum + Force');
  await editor.save();
  for (const file of [main, 'child.graph.json'])
    expect(server.read(file)).toBe(renamed(caseFile('subgraph', file), 'Amount', 'Force'));
  expect(server.read('more/far.graph.json')).toBe(far.replace('"Amount": "Amount"', '"Force": "Amount"'));
  expect(runCase(server, 'subgraph')).toBe(caseFile('subgraph', 'expected'));

  await editor.button('Undo').click();
  await editor.save();
  expect(server.read(main)).toBe(caseFile('subgraph', main));
});

test('an undo names the files that it leaves behind', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('subgraph') });
  await server.open('child.graph.json');
  const editor = new Editor(page);
  await editor.rename('Amount', 'Force');
  await editor.save();
  await page.getByRole('button', { name: `Close ${main}` }).click();
  await editor.button('Undo').click();
  await expect(page.getByRole('status')).toContainText(`Not undone in ${main}`);
  await editor.save();
  expect(server.read(main)).toContain('Force');
});

test('saving from the field of a new name saves that name', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('subgraph') });
  await server.open('child.graph.json');
  const editor = new Editor(page);
  await editor.button('Amount').click();
  await editor.field('Variable name').fill('Force');
  await page.keyboard.press('Control+s');
  for (const file of [main, 'child.graph.json'])
    await expect.poll(() => server.read(file)).toBe(renamed(caseFile('subgraph', file), 'Amount', 'Force'));
});

test('only what the compiler reads as the variable is renamed', async ({ page, studio }) => {
  const withName = (x: string) => ({
    [main]: graphText({
      variables: [
        { name: x, ...(x !== 'x' && { was: 'x' }), type: 'int', scope: 'entity', description: 'x' },
        { name: 'xx', type: 'vec2', expression: [`${x} + ${x}`, `1 - ${x}`] },
        { name: 'alias', type: 'int', ref: x },
        { name: 'text', type: 'string', value: 'x' },
      ],
      nodes: [
        { id: 'x', type: 'Entry', name: 'x' },
        { id: 'say', type: 'Log', value: `'😀 x \\' x' == text ? xx.x*${x} : max(${x},-${x})` },
        { id: 'set', type: 'SetVar', variable: x, value: x },
        { id: 'dice', type: 'RandomBranch', weights: [1, x] },
        { id: 'sub', type: 'Subgraph', graph: 'child.graph.json', bind: { x } },
      ],
    }),
    'child.graph.json': graphText({
      variables: [{ name: 'x', type: 'int', access: 'getset' }],
      nodes: [{ id: 'say', type: 'Log', value: 'x' }],
    }),
    'twin.graph.json': graphText({
      variables: [{ name: x, ...(x !== 'x' && { was: 'x' }), type: 'int', scope: 'entity' }],
      nodes: [{ id: 'say', type: 'Log', value: x }],
    }),
  });
  const server = await studio({ files: withName('x') });
  await server.open(main);
  const editor = new Editor(page);
  await editor.rename('x', 'Width');
  await editor.save();
  for (const [file, text] of Object.entries(withName('Width'))) expect(server.read(file)).toBe(text);
});

test('a rename is refused for a taken name, and where an error may hide a use', async ({ page, studio }) => {
  const text = caseFile('weapon', main).replace('Ammo - 1', 'Oops - Ammo');
  const server = await studio({ files: { [main]: text } });
  await server.open(main);
  const editor = new Editor(page);
  await editor.rename('Ammo', 'Empty');
  await expect(editor.view.getByText('There is a variable Empty already.')).toBeVisible();
  await editor.enter('Rounds');
  await expect(page.getByRole('dialog')).toContainText('may hide a use of Ammo');
  await page.keyboard.press('Escape');
  await expect(editor.button('Save')).toBeDisabled();

  await editor.rename('Trigger', 'Held');
  await editor.save();
  expect(server.read(main)).toBe(renamed(text, 'Trigger', 'Held'));
});

test('a rename is refused while the type of another variable is misspelt', async ({ page, studio }) => {
  const server = await studio({ files: { [main]: caseFile('weapon', main).replace('"bool"', '"bol"') } });
  await server.open(main);
  await new Editor(page).rename('Ammo', 'Rounds');
  await expect(page.getByRole('dialog')).toContainText('may hide a use of Ammo');
});

test('closing a tab during a rename asks, and saves both files', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('subgraph') });
  await server.open('child.graph.json');
  const editor = new Editor(page);
  await editor.button('Amount').click();
  await editor.field('Variable name').fill('Force');
  const analysing = await hold(page, 'graph/analyse');
  await page.getByRole('button', { name: 'Close child.graph.json' }).click();
  analysing.release();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  for (const file of [main, 'child.graph.json'])
    await expect.poll(() => server.read(file)).toBe(renamed(caseFile('subgraph', file), 'Amount', 'Force'));
});

test('only a name that was saved is declared, and only the first', async ({ page, studio }) => {
  const server = await studio({ files: { [main]: graphText({ variables: [{ name: 'A', type: 'int' }], nodes: [] }) } });
  await server.open(main);
  const editor = new Editor(page);
  const saved = async () => {
    await editor.save();
    return (JSON.parse(server.read(main)) as { variables: unknown }).variables;
  };
  const enter = async (name: string) => {
    await editor.field('Variable name').fill(name);
    await page.keyboard.press('Enter');
    await expect(editor.button(`Delete ${name}`)).toBeVisible();
  };
  await editor.button('A').click();
  await enter('B');
  await saved();
  await enter('C');
  expect(await saved()).toEqual([{ name: 'C', was: 'A', type: 'int' }]);
  await enter('A');
  await editor.button('Add a variable').click();
  await enter('New');
  expect(await saved()).toEqual([
    { name: 'A', type: 'int' },
    { name: 'New', type: 'int' },
  ]);
});
