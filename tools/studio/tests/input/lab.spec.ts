import { join } from 'node:path';

import type { Page } from '@playwright/test';

import { expect, run, test } from '../fixture';

const verdict = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const commands = (page: Page) => page.getByRole('list', { name: 'Commands' });
const trace = (page: Page) => page.getByRole('textbox', { name: 'Trace' });

/** Plays on a stopped clock, so that a slow machine changes no timing. */
async function play(page: Page, steps: [act: () => Promise<unknown>, ticks: number][]): Promise<void> {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 30_000);
  for (const [act, ticks] of steps) {
    await act();
    await page.clock.runFor(ticks * 17);
  }
  await page.clock.resume();
}

test('a typed command is played on the keyboard', async ({ studio, page }) => {
  await page.clock.install();
  await studio();
  await page.getByRole('button', { name: 'Input lab' }).click();
  await page.getByLabel('Command', { exact: true }).fill('D, DF, F, XP');
  await expect(page.getByRole('alert')).toContainText('column 11');
  await page.getByLabel('Command', { exact: true }).fill('D, DF, F, HK');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveCount(0);
  const { keyboard } = page;
  const fireball = (diagonalTicks: number) =>
    play(page, [
      [() => keyboard.down('s'), 2],
      [() => keyboard.down('ArrowRight'), diagonalTicks],
      [() => keyboard.up('s'), 2],
      [() => keyboard.press('l'), 3],
      [() => keyboard.up('ArrowRight'), 70],
    ]);

  await fireball(11);
  await expect(verdict(page)).toContainText('step 3, F, came 11 ticks after DF; its window is 8');
  await expect(trace(page)).toHaveValue('2 down\n11 down right\n2 right\n1 right HK\n2 right\n60\n');
  await fireball(3);
  await expect(verdict(page)).toContainText('fired on tick 7');
  const firing = page.getByRole('table', { name: 'History' }).getByRole('row').filter({ hasText: 'Your command' });
  await expect(firing).toHaveText('71HKYour command');
  await page.getByRole('button', { name: 'Facing left' }).click();
  await expect(verdict(page)).toContainText('did not fire');
});

test('a gamepad plays too', async ({ studio, page }) => {
  await page.clock.install();
  await studio();
  await page.getByRole('button', { name: 'Input lab' }).click();
  await expect(page.getByRole('region', { name: 'Pad' })).toContainText('LP');
  const hold = (axes: number[], pressed: number) => () =>
    page.evaluate(
      (state) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === state.pressed }));
        navigator.getGamepads = () => [null, { axes: state.axes, buttons } as unknown as Gamepad];
      },
      { axes, pressed },
    );
  const [none, x, dpadRight] = [-1, 2, 15];
  await play(page, [
    [hold([0.1, 1], none), 3],
    [hold([0.7, 0.7], none), 3],
    [hold([0, 0], dpadRight), 3],
    [hold([0.2, 0], x), 3],
    [hold([0, 0], none), 70],
  ]);
  await expect(verdict(page)).toContainText('Your command fired');
  await expect(trace(page)).toHaveValue(/^\d down\n\d down right\n\d right\n\d LP\n60\n$/);
});

test('a command file is tuned against a trace, and agrees with the command line', async ({ studio, page }) => {
  const slow = '2 down\n12 down right\n1 right\n1 LP\n';
  const s = await studio({ content: 'examples/duel/content', files: { 'slow.trace': slow } });
  const before = s.read('commands.json');
  await s.open('commands.json');
  await commands(page)
    .getByRole('button', { name: /^fireball/ })
    .click();
  await trace(page).fill(slow);
  const explained = run('reprise', [
    'input',
    'explain',
    join(s.folder, 'commands.json'),
    join(s.folder, 'slow.trace'),
    'fireball',
  ]);
  await expect(verdict(page)).toHaveText(explained.replace(/\n */g, ''));
  await page.getByLabel('Window').fill('12');
  await expect(verdict(page)).toContainText('fireball fired');
  await expect(page.getByTitle('A game would take this')).toHaveText('fireball');
  await page.keyboard.press('Control+s');
  await expect.poll(() => s.read('commands.json')).toBe(before.replace(/("fireball".*)\}/, '$1, "window": 12}'));

  await trace(page).fill('1 LPP');
  await expect(page.getByRole('alert')).toContainText('trace:1:3');
  await s.open('classic.cmd');
  await expect(commands(page).getByRole('button').first()).toBeVisible();
});
