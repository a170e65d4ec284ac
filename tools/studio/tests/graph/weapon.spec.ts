import { expect, test } from '../fixture';
import { caseFile, Editor, runCase, savedGraph, type GraphFile } from './editor';

test('the weapon is built from an empty file with the mouse and keyboard', async ({ page, studio }) => {
  const server = await studio({ files: { 'main.graph.json': '' } });
  await server.open('main.graph.json');
  const editor = new Editor(page);
  const { keyboard } = page;

  for (const [name, type, access, source, text] of [
    ['Trigger', 'bool', 'set', 'value', 'false'],
    ['Ammo', 'int', 'get', 'value', '3'],
    ['Empty', 'bool', 'get', 'expression', 'Ammo == 0'],
  ] as const) {
    await editor.button('Add a variable').click();
    await editor.enter(name);
    await expect(editor.button(name)).toBeVisible();
    for (const choice of [type, access, source]) {
      await keyboard.press('Tab');
      await keyboard.type(choice.charAt(0));
    }
    await keyboard.press('Tab');
    await editor.enter(text);
  }

  /** Chooses a type from the open palette, types its properties, and names it. */
  const make = async (search: string, id: string, ...properties: string[]) => {
    await editor.pick(search);
    for (const [index, text] of properties.entries()) {
      if (index > 0) await keyboard.press('Tab');
      await keyboard.press('Control+a');
      await keyboard.type(text);
    }
    if (properties.length > 0) await keyboard.press('Enter');
    await keyboard.press('F2');
    await editor.enter(id);
    await expect(editor.node(id)).toBeVisible();
  };
  const grow = async (port: string, x: number, y: number) => editor.dragFrom(port, await editor.at(x, y));
  const place = async (x: number, y: number) => {
    const point = await editor.at(x, y);
    await page.mouse.dblclick(point.x, point.y);
  };

  await place(40, 60);
  await make('entry', 'start');
  await grow('start.Out', 200, 60);
  await make('switch', 'armed', 'Trigger && !Empty');
  await grow('armed.WhileTrue', 420, 60);
  await make('repeat', 'fire', '2');
  await grow('fire.OnRepeat', 620, 60);
  await make('setv', 'spend', 'Ammo', 'Ammo - 1');
  await grow('spend.Out', 720, 200);
  await make('log', 'left', 'Ammo');

  await place(200, 400);
  await make('switch', 'dry', 'Empty');
  await editor.dragFrom('start.Out', editor.port('dry.Begin'));
  await place(420, 400);
  await make('wait', 'reload', '5');
  await editor.dragFrom('dry.WhileTrue', editor.node('reload'));
  await grow('reload.OnFinished', 620, 400);
  await make('set var', 'fill', 'Ammo', '3');
  await grow('fill.Out', 720, 540);
  await make('log', 'reloaded', "'reloaded'");
  await editor.save();

  expect(runCase(server, 'weapon')).toBe(caseFile('weapon', 'expected'));
  const [built, original] = [savedGraph(server), JSON.parse(caseFile('weapon', 'main.graph.json')) as GraphFile];
  expect(built.variables).toEqual(original.variables);
  expect(built.nodes).toEqual(original.nodes);
  expect(built.links?.sort()).toEqual(original.links?.sort());
  expect(server.read('main.graph.json')).toContain('\n    {"id": "fire", "type": "Repeat", "every": 2},\n');
  expect(server.read('main.graph.json')).toContain('\n    "fire.OnRepeat -> spend.In",\n');
});
