import { join } from 'node:path';

import type { Page } from '@playwright/test';

import type { JsonObject } from '../../src/json/value';
import { moveState, type State, statesIn, treeOf } from '../../src/machine/model';
import { expect, run, type Studio, test } from '../fixture';

const content = 'tools/studio/tests/machine/content';
const name = 'guard.machine.json';

const button = (page: Page, label: string) => page.getByRole('button', { name: label, exact: true });
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

async function save(page: Page, s: Studio, path = name): Promise<string> {
  await button(page, 'Save').click();
  await expect(page.getByRole('img', { name: 'unsaved' })).toHaveCount(0);
  run('reprise', ['check', join(s.folder, path)]);
  return s.read(path);
}

test('a machine is built from an empty file', async ({ studio, page }) => {
  const s = await studio({ content, files: { 'new.machine.json': '' } });
  await s.open('new.machine.json');
  await button(page, 'Add state').click();
  await field(page, 'Name').fill('idle');
  await expect(page.getByRole('alert')).toHaveText('Another state has this name');
  await field(page, 'Name').fill('run');
  // It is a text field until the catalogue is there.
  await field(page, 'Type').and(page.locator('select')).selectOption('Chase');
  await field(page, 'Type speed').fill('0.30000000000000000001');
  await field(page, 'Type gait').selectOption('gallop');
  await field(page, 'Type shouts').selectOption('false');
  await field(page, 'Type lead y').fill('-.5');
  await button(page, 'Add transition').click();
  await field(page, 'On').fill('Noticed');
  await field(page, 'If').selectOption('Near');
  await field(page, 'If range').fill('4.0');
  await field(page, 'Do').selectOption('SpeedUp');
  await expect(page.getByRole('img', { name: 'run to idle' })).toHaveText('Noticed [Near] / SpeedUp');
  const text = await save(page, s, 'new.machine.json');
  expect(text).toContain('{"speed": 0.30000000000000000001, "gait": "gallop", "shouts": false, "lead": {"y": -0.5}}');
  expect(text).toContain('{"type": "Near", "fields": {"range": 4.0}}');
  expect(run('reprise', ['machine', 'draw', join(s.folder, 'new.machine.json'), '--dot'])).toContain(
    'Noticed [Near] / SpeedUp',
  );
});

test('tuning and renaming change only what they must', async ({ studio, page }) => {
  const s = await studio({ content });
  const before = s.read(name);
  await s.open(name);
  await page.getByRole('region', { name: 'Diagram' }).getByText('chase', { exact: true }).click();
  await expect(field(page, 'Type speed')).toHaveValue('2.50');
  await field(page, 'Type lead x').fill('3');
  await field(page, 'Type steps').fill('300');
  await expect(page.getByRole('complementary', { name: 'State' }).getByRole('alert')).toContainText('255');
  await field(page, 'Type steps').clear();
  await button(page, 'idle').click();
  await field(page, 'Name').pressSequentially('ly');
  const renamed = await field(page, 'Name').inputValue();
  expect(await save(page, s)).toBe(
    before
      .replace('[0, 1]', '[3, 1]')
      .replaceAll('"idle"', `"${renamed}"`)
      .replace(`"name": "${renamed}"`, `"name": "${renamed}", "was": "idle"`),
  );
});

test('states and transitions are reordered, nested and removed', async ({ studio, page }) => {
  const s = await studio({ content });
  await s.open(name);
  await button(page, 'chase').click();
  await button(page, 'Move up').click();
  await page.getByRole('group', { name: 'Transition 2' }).getByRole('button', { name: 'Try earlier' }).click();
  const text = await save(page, s);
  expect(text).toMatch(/"states": \[\n {4}\/\/ Gives up after five seconds.\n {4}\{"name": "chase"/);
  expect(text).toContain('[{"on": "timeout", "to": "patrol"}, {"on": "Hit", "push": "reel"}]');

  await button(page, 'idle').dragTo(button(page, 'chase'));
  await button(page, 'reel').click();
  await button(page, 'Remove state').click();
  expect(JSON.parse((await save(page, s)).replace(/\/\/.*/, ''))).toMatchObject({
    states: [
      { name: 'chase', initial: 'idle', states: [{ name: 'idle' }], transitions: [{ to: 'patrol' }] },
      { name: 'calm', initial: 'patrol', states: [{ name: 'patrol' }] },
    ],
  });
});

test('without a catalogue, retyping a guard keeps its fields', async ({ studio, page }) => {
  const text = JSON.stringify({
    initial: 'a',
    states: [{ name: 'a', transitions: [{ if: { type: 'Near', fields: { range: 4 } }, to: 'a' }] }],
  });
  const s = await studio({ files: { [name]: text } });
  await s.open(name);
  await field(page, 'If').fill('');
  await field(page, 'If').fill('Close');
  expect(await save(page, s)).toBe(text.replace('Near', 'Close'));
});

test('every move puts the state where it was asked, and keeps each parent an initial state', () => {
  const nest = (label: string, ...states: JsonObject[]): JsonObject =>
    states.length > 0 ? { name: label, initial: states[0]?.name, states } : { name: label };
  const root = treeOf(nest('', nest('a', nest('b'), nest('c', nest('d'))), nest('e'), nest('f', nest('g'))));
  const names = (state: State) => state.children.map((child) => child.name);
  for (const moved of statesIn(root))
    for (const parent of [root, ...statesIn(root)].filter((other) => ![moved, ...statesIn(moved)].includes(other)))
      for (let index = 0; index <= parent.children.length; ++index) {
        const { machine, path } = moveState(root.value, moved, parent.path, index);
        const all = [treeOf(machine), ...statesIn(treeOf(machine))];
        const others = (list: string[]) => list.filter((other) => other !== moved.name);
        const wanted = [...others(names(parent).slice(0, index)), moved.name, ...others(names(parent).slice(index))];
        expect(all.filter((state) => state.name === parent.name).map(names)).toEqual([wanted]);
        expect(all).toHaveLength(8);
        const start = (state: State): string[] =>
          state.children.filter((child) => child.isInitial).flatMap((child) => [child.name, ...start(child)]);
        if (start(root).includes(moved.name)) expect(start(treeOf(machine))).toContain(moved.name);
        expect(all.find((state) => state.name === moved.name)?.path).toEqual(path);
        expect(
          all.every(({ children, value }) =>
            children.length > 0 ? children.some((child) => child.isInitial) : value.initial === undefined,
          ),
        ).toBe(true);
      }
});
