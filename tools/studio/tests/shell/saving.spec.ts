import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

import type { Page } from '@playwright/test';

import { expect, hold, run, type Server, test } from '../fixture';

const name = 'guard.machine.json';
const machine = `{
  "initial": "idle",
  "states": [
    {"name": "idle",   "timeout": 60, "type": "Doze", "fields": {"depth": 0.10000000000000000001}}, // Zzz.
    // Rare.
    {"name": "panic"}
  ]
}
`;

const button = (page: Page, label: string) => page.getByRole('button', { name: label, exact: true });
const answer = (page: Page, label: string) =>
  page.getByRole('dialog').getByRole('button', { name: label, exact: true }).click();
const timeout = (page: Page) => page.getByLabel('Timeout');
const unsaved = (page: Page) => page.getByRole('img', { name: 'unsaved' });

async function rewrite(server: Server, path: string, change: (text: string) => string): Promise<Buffer> {
  const { text, version } = await server.call<{ text: string; version: string }>('files/read', { path });
  expect(await server.call('files/write', { path, text: change(text), version })).toMatchObject({ saved: true });
  return readFileSync(join(server.folder, path));
}

test('a file keeps its encoding, its mark and its line ends', async ({ server }) => {
  const own = await server();
  const little = (text: string) => Buffer.from(text, 'utf16le');
  const forms: Record<string, (text: string) => Buffer> = {
    marked: (text) => Buffer.from(`\uFEFF${text}`),
    crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    cr: (text) => Buffer.from(text.replaceAll('\n', '\r')),
    mixed: (text) => Buffer.from(text.replace('\n', '\r\n').replace('"z"\n', '"z"\r')),
    little: (text) => little(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
    big: (text) => little(`\uFEFF${text}`).swap16(),
  };
  const text = '[\n"é😀", 1,\n"m",\n"m",\n"z"\n]';
  const change = (old: string) => old.replace('1,', '2,\n"ü",');
  for (const [form, encode] of Object.entries(forms)) {
    own.write(`${form}.json`, encode(text));
    expect(await rewrite(own, `${form}.json`, change), form).toEqual(encode(change(text)));
  }
});

test('a MUGEN file keeps the bytes of its own code page', async ({ studio, page }) => {
  const mugen = (key: string) =>
    Buffer.from(`; \x94\x67\x93\xAE\r\n[Command]\r\nname = "jab"\r\ncommand = ${key} ; \xF3\xE4\xE0\xF0\r\n`, 'latin1');
  const s = await studio({ files: { 'a.cmd': mugen('x') } });
  await s.open('a.cmd');
  await button(page, 'Text').click();
  const editor = page.getByLabel('Text of a.cmd');
  await editor.fill((await editor.inputValue()).replace('= x', '= y'));
  await editor.press('Control+s');
  await expect.poll(() => readFileSync(join(s.folder, 'a.cmd'))).toEqual(mugen('y'));
});

test('a file in another encoding shows its error in place of its text', async ({ studio, page }) => {
  await studio({ files: { 'a.json': Buffer.from('[\n"\xE9"]', 'latin1') } });
  await page.getByRole('navigation', { name: 'Files' }).getByTitle('a.json').click();
  await expect(page.getByText(/a\.json:2:2: .*save the file as UTF-8/)).toBeVisible();
  await expect(page.getByLabel('Text of a.json')).toHaveCount(0);
});

test('saving replaces the file in one step, and keeps its permissions', async ({ server }) => {
  const own = await server({ files: { 'a.json': '[1]' } });
  const path = join(own.folder, 'a.json');
  chmodSync(path, 0o640);
  const before = statSync(path);
  await rewrite(own, 'a.json', () => '[2]');
  expect(statSync(path).ino).not.toBe(before.ino);
  expect(statSync(path).mode).toBe(before.mode);
  expect(readdirSync(own.folder)).toEqual(['a.json']);
  expect(await own.call('files/write', { path: 'a.json', text: '[3]', version: null })).toMatchObject({ saved: false });
  expect(own.read('a.json')).toBe('[2]');
});

test('one edit changes one place, and undoing it restores the very text', async ({ studio, page }) => {
  const crlf = machine.replaceAll('\n', '\r\n');
  const s = await studio({ files: { [name]: crlf } });
  await s.open(name);
  await timeout(page).clear();
  await timeout(page).pressSequentially('45');
  await timeout(page).press('Control+s');
  await expect.poll(() => s.read(name)).toBe(crlf.replace('60', '45'));
  await expect(unsaved(page)).toHaveCount(0);
  await button(page, 'Undo').click();
  await button(page, 'Save').click();
  await expect.poll(() => s.read(name)).toBe(crlf);
  await page.keyboard.press('Control+y');
  await expect(timeout(page)).toHaveValue('45');
  await page.keyboard.press('Control+z');
  await page.reload();
  await expect(timeout(page)).toHaveValue('60');
});

test('a change on disk is followed, unless there are edits', async ({ studio, page }) => {
  const s = await studio({ files: { [name]: machine } });
  await s.open(name);
  await expect(timeout(page)).toHaveValue('60');
  s.write(name, machine.replace('60', '7'));
  await expect(timeout(page)).toHaveValue('7');

  await timeout(page).fill('8');
  const theirs = machine.replace('60', '900');
  s.write(name, theirs);
  await expect(page.getByRole('alert')).toContainText('Another program');
  await button(page, 'Save').click();
  await answer(page, 'Cancel');
  expect(s.read(name)).toBe(theirs);
  await button(page, 'Load from disk').click();
  await expect(timeout(page)).toHaveValue('900');
  await button(page, 'Undo').click();
  await expect(timeout(page)).toHaveValue('8');

  s.write(name, machine);
  await button(page, 'Save').click();
  await answer(page, 'Overwrite');
  await expect(unsaved(page)).toHaveCount(0);
  expect(s.read(name)).toBe(machine.replace('60', '8'));

  rmSync(join(s.folder, name));
  await expect(page.getByRole('alert')).toContainText('Another program');
  await button(page, 'Close guard.machine.json').click();
  await answer(page, 'Save');
  await answer(page, 'Save again');
  await expect(page.getByRole('tab')).toHaveCount(0);
  expect(s.read(name)).toBe(machine.replace('60', '8'));
});

test('unsaved edits and dropped comments get a warning', async ({ studio, page }) => {
  const s = await studio({ files: { [name]: machine } });
  await s.open(name);
  await button(page, 'panic').click();
  await button(page, 'Remove state').click();
  await button(page, `Close ${name}`).click();
  await expect(page.getByRole('dialog')).toContainText('unsaved edits');
  await answer(page, 'Cancel');

  const leaving = page.waitForEvent('dialog');
  // After `page.close`, even a refused one, Playwright stalls every call that the fixture holds back.
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await leaving).type()).toBe('beforeunload');
  await (await leaving).dismiss();

  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').locator('pre')).toHaveText('// Rare.');
  await answer(page, 'Cancel');
  expect(s.read(name)).toBe(machine);
  // Typing in the text does not make it forget.
  await button(page, 'Text').click();
  await page.getByLabel(`Text of ${name}`).press('Space');
  await page.keyboard.press('Backspace');
  await button(page, 'Editor').click();
  await button(page, 'Save').click();
  await answer(page, 'Save without them');
  await expect(unsaved(page)).toHaveCount(0);
  expect(s.read(name)).toBe(machine.replace(', // Zzz.\n    // Rare.\n    {"name": "panic"}', ' // Zzz.'));

  await s.stop();
  await timeout(page).fill('5');
  await button(page, 'Save').click();
  await expect(page.getByRole('status')).toContainText('does not answer');
  await expect(unsaved(page)).toHaveCount(1);
});

test('an edit that is made while a closing tab saves is not lost', async ({ studio, page }) => {
  const s = await studio({ files: { [name]: machine } });
  await s.open(name);
  await timeout(page).fill('5');
  const writing = await hold(page, 'files/write');
  await button(page, `Close ${name}`).click();
  await answer(page, 'Save');
  await writing.asked;
  await timeout(page).fill('6');
  writing.release();
  await answer(page, 'Save');
  await expect(page.getByRole('tab')).toHaveCount(0);
  expect(s.read(name)).toBe(machine.replace('60', '6'));
});

test('a new file of each kind passes the check', async ({ studio, page }) => {
  const s = await studio({ files: { 'taken.graph.json': '' } });
  await s.open('taken.graph.json');
  for (const kind of [
    'Graph',
    'State machine',
    'Command list',
    'Entity template',
    'Behaviour tree',
    'Timeline',
    'Trace',
  ]) {
    await button(page, 'New file').click();
    await answer(page, kind);
    const field = page.getByRole('dialog').getByRole('textbox');
    for (const refused of kind === 'Graph' ? ['taken', '../out'] : []) {
      await field.fill(refused);
      await expect(button(page, 'OK')).toBeDisabled();
    }
    await field.fill('fresh/one');
    await field.press('Enter');
    await expect(page.getByRole('tab', { selected: true })).toContainText('one.');
    await button(page, 'Save').click();
    await expect(unsaved(page)).toHaveCount(0);
  }
  const made = readdirSync(join(s.folder, 'fresh')).map((file) => join(s.folder, 'fresh', file));
  expect(run('reprise', ['check', ...made]).match(/: ok, /g)).toHaveLength(7);
});

test('an empty file opens in its editor, and a broken one as text', async ({ studio, page }) => {
  const s = await studio({
    files: {
      'empty.machine.json': '',
      [name]: machine.replace('60,', '60'),
      'odd.machine.json': '{"states": [1, {"name": [], "states": 2, "transitions": [null]}]}',
    },
  });
  await s.open('empty.machine.json');
  await expect(button(page, 'idle')).toBeVisible();
  await expect(unsaved(page)).toHaveCount(0);
  await s.open('odd.machine.json');
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText(/\d problems/);

  await s.open(name);
  await expect(button(page, 'Editor')).toBeDisabled();
  await page.getByRole('button', { name: /^1 problem/ }).click();
  await page.getByRole('button', { name: /line 4/ }).click();
  await expect(page.getByLabel(`Text of ${name}`)).toBeFocused();
  await page.getByLabel(`Text of ${name}`).fill(machine);
  await button(page, 'Editor').click();
  await expect(page.getByRole('textbox', { name: 'Timeout' })).toHaveValue('60');
});
