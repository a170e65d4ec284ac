import { join } from 'node:path';

import type { Searched } from '../../src/debug/protocol';
import { expect, test } from '../fixture';
import { DebuggerPage, duel, duelReplay, playDuel } from './debugger';

const fireball = 'specials/fireball.graph.json';

test('a Duel replay scrubs, steps and plays backwards', async ({ studio, page }) => {
  const { folder } = await studio(duelReplay);
  const debug = new DebuggerPage(page);
  await debug.simulated();
  const expectStraightRun = async (tick: number) => {
    const report = playDuel(folder, ['--ticks', String(tick + 1)]);
    const [summary = 'no summary', health = ''] = /round \d+: health (\d+)-.*/.exec(report) ?? [];
    await expect(debug.note).toHaveText(summary);
    await expect(debug.field('Fighter.health')).toHaveText(health);
  };

  await page.keyboard.press('End');
  await debug.expectTick(699);
  await expectStraightRun(699);
  const atEnd = await debug.note.textContent();

  const track = (await debug.root.getByRole('slider', { name: 'Scrub' }).boundingBox())!;
  await page.mouse.move(track.x + track.width - 7, track.y + track.height / 2);
  await page.mouse.down();
  let tick = 699;
  for (const share of [0.75, 0.5, 0.2]) {
    await page.mouse.move(track.x + track.width * share, track.y + track.height / 2, { steps: 5 });
    tick = await debug.tick();
    expect(Math.abs(tick - 700 * share)).toBeLessThan(10);
    await expectStraightRun(tick);
  }
  await page.mouse.up();
  await expect(debug.note).not.toHaveText(atEnd ?? '');

  await debug.button('Step back').click();
  await debug.expectTick(tick - 1);
  await page.keyboard.press('Shift+ArrowRight');
  await debug.expectTick(tick + 9);

  await debug.go(30);
  await debug.button('Play backwards').click();
  await debug.expectTick(-1);
  await expect(debug.field('Body.position')).toHaveText('{x: -110, y: 0}');
  await expect(debug.button('Pause')).toBeHidden();
  // So that the replay cannot end before it is paused.
  await debug.root.getByLabel('Speed', { exact: true }).selectOption('0.1');
  await page.keyboard.press('Space');
  await expect.poll(async () => Number(await debug.root.getAttribute('data-tick'))).toBeGreaterThan(5);
  await debug.button('Pause').click();
  await expect(debug.button('Play')).toBeVisible();
});

test('changing an ability plays the same fight again, and shows where it parts', async ({ studio, page }) => {
  const s = await studio({
    ...duel,
    files: { 'throw.trace': '100\n2 down\n2 down right\n2 right LP\n100\n', 'still.trace': '1\n' },
    prepare: (folder) => {
      const players = ['--p1', join(folder, 'throw.trace'), '--p2', join(folder, 'still.trace')];
      playDuel(folder, [...players, '--record', join(folder, 'throw.replay')]);
    },
  });
  await s.open('throw.replay');
  const debug = new DebuggerPage(page);
  await debug.simulated();
  await debug.breakOnNode(fireball, 'shoot');
  const shot = await debug.find('Next breakpoint');
  await debug.go(5);

  // The fireball now leaves after 8 ticks, rather than 12.
  await debug.button('Edit').click();
  await expect(debug.root).toBeHidden();
  await page.locator('[data-node="move"]:visible').click();
  await page.getByRole('textbox', { name: 'ticks' }).fill('8');
  await page.keyboard.press('Control+s');
  await expect.poll(() => s.read(fireball)).toContain('"ticks": 8');
  await page.getByRole('tab', { name: 'Debug throw.replay' }).click();

  await expect(debug.outcome).toContainText(`first differs at tick ${shot - 4}:`);
  await debug.expectTick(shot - 4);
  await expect(debug.panel('Differences')).toContainText(/absent → Body, Projectile/);
  await expect(debug.node('shoot')).toHaveAttribute('data-pulsed', 'true');
  await expect(debug.root.getByRole('group', { name: 'before the edit' })).toHaveCount(2);
  await debug.button('Step back').click();
  await expect(debug.panel('Differences')).toContainText('None on this tick');

  // Saving from another program counts too.
  const edited = s.read(fireball);
  s.write(fireball, edited.replace('shoot.In', 'shot.In'));
  await expect(debug.root.getByRole('alert')).toContainText(/fireball.graph.json:\d+:\d+: .*there is no node "shot"/);
  await debug.go(shot - 4);
  await expect(debug.panel('Differences')).toContainText(/absent → Body, Projectile/);

  s.write(fireball, edited);
  await expect(debug.root.getByRole('alert')).toBeHidden();
  await debug.button('Keep').click();
  await expect(debug.outcome).toBeHidden();
  s.write(fireball, edited.replaceAll('Forward', 'Ahead'));
  await expect(debug.outcome).toContainText('the same on every tick');

  s.write('fighter.json', s.read('fighter.json').replace('"health": 1000', '"health": 900'));
  await expect(debug.outcome).toContainText('tick -1: 0v1.Fighter.health 1000 → 900');
});

test('breakpoints stop in both directions, and a field leads to its last change', async ({ studio, page }) => {
  await studio(duelReplay);
  const debug = new DebuggerPage(page);
  await debug.simulated();

  await debug.enter('Break when', 'Fighter.helth < 1000');
  await expect(debug.panel('Breakpoints').getByRole('alert')).toContainText('did you mean "health"?');
  await debug.enter('Break when', 'Fighter.health < 1000');
  const firstBlood = await debug.find('Next breakpoint');
  await expect(debug.field('Fighter.health')).not.toHaveText('1000');
  await expect(debug.row('Fighter.health')).toHaveAttribute('data-changed', 'true');
  await debug.go(firstBlood - 1);
  await expect(debug.note).toContainText('health 1000-1000');
  await debug.button('Previous breakpoint').click();
  await expect(debug.note).toContainText(`Never before tick ${firstBlood - 1}`);

  await debug.go(firstBlood + 5);
  expect(await debug.find('Previous breakpoint')).toBe(firstBlood);
  await debug.go(firstBlood - 20);
  expect(await debug.find('Play')).toBe(firstBlood);

  await debug.go(699);
  const health = (await debug.field('Fighter.health').textContent()) ?? '';
  await debug.row('Fighter.health').hover();
  const change = await debug.find('Last change of Fighter.health');
  await expect(debug.field('Fighter.health')).toHaveText(health);
  await debug.go(change - 1);
  await expect(debug.field('Fighter.health')).not.toHaveText(health);
});

test('a match shows boxes, states, commands, pads and a timeline', async ({ studio, page }) => {
  await studio({
    ...duel,
    files: { 'jab.trace': '100\n10 right\n2 LP\n30\n', 'still.trace': '1\n' },
    args: ['--p1', 'jab.trace', '--p2', 'still.trace'],
  });
  await page.getByRole('button', { name: 'Debugger' }).click();
  await page.getByRole('button', { name: 'Let the bots play' }).click();
  const debug = new DebuggerPage(page);
  await debug.simulated();
  const player = debug.panel('Actors').getByRole('article', { name: 'Player 1' });
  const boxes = (layer: string) => debug.panel('Stage').locator(`[data-layer="${layer}"]`);

  await debug.go(105);
  await expect(player).toContainText('walk');
  await expect(boxes('hurt')).toHaveCount(2);
  await expect(boxes('hit')).toHaveCount(0);

  await debug.go(110);
  await expect(player.getByRole('list', { name: 'Command buffer' })).toContainText(/Perform.*this tick/);
  const pad = debug.panel('Pads').getByRole('article', { name: 'Input of player 1' }).getByRole('listitem');
  await expect(pad.nth(0)).toHaveAttribute('title', 'LP, for 1 tick');
  await expect(pad.nth(1)).toHaveAttribute('title', 'right, for 10 ticks');
  await expect(debug.panel('Pads').getByRole('article', { name: 'PadController 1v1' })).toContainText('LP');

  await debug.go(114);
  await expect(boxes('hit')).toHaveCount(1);
  await debug.button('hit').click();
  await expect(boxes('hit')).toHaveCount(0);
  await boxes('hurt').nth(-1).click();
  await expect(debug.field('Fighter.player')).toHaveText('1');

  await debug.root.getByRole('group', { name: 'Player 1' }).getByTitle('walking: ticks 100 to 109').click();
  await expect(player).toContainText('walk');
});

test('a desync dump shows both worlds, with the fields that differ', async ({ studio, page }) => {
  const sides = { host: 20, guest: 21 };
  const s = await studio({
    ...duel,
    files: { 'host.trace': `100\n${sides.host} right\n`, 'guest.trace': `100\n${sides.guest} right\n` },
    prepare: (folder) => {
      for (const side of Object.keys(sides)) {
        const [trace, save] = [join(folder, `${side}.trace`), join(folder, `desync-130-0-${side}.save`)];
        playDuel(folder, ['--p1', trace, '--p2', join(folder, 'host.trace'), '--ticks', '130', '--save', save]);
      }
    },
    args: ['desync-130-0-host.save', 'desync-130-0-guest.save'],
  });
  const debug = new DebuggerPage(page);
  const expectDump = async () => {
    await expect(debug.root.getByRole('heading', { name: 'host against guest, at tick 129' })).toBeVisible();
    await expect(debug.rows('Differences').first()).toContainText('0v1.Body.position.x');
    await expect(debug.row('Body.position.x')).toHaveAttribute('data-differs', 'true');
    await expect(debug.row('Body.position.y')).toHaveAttribute('data-differs', 'false');
    const [host, guest] = (await debug.row('Body.position.x').getByRole('cell').allTextContents()).map(Number);
    expect((guest! + 110) / (host! + 110)).toBeCloseTo(sides.guest / sides.host);
    for (const side of Object.keys(sides)) await expect(debug.panel(side).getByText('Player 1')).toBeVisible();
  };
  await expectDump();
  await s.open('desync-130-0-guest.save');
  await expectDump();
});

test('a crowd of guards is paged, searched and culled', async ({ studio, page }) => {
  await studio({ program: 'gate', content: 'examples/gate/content', args: ['--guards', '10000', '--ticks', '3'] });
  await page.getByRole('button', { name: 'Debugger' }).click();
  await page.getByRole('button', { name: 'Let the bots play' }).click();
  const debug = new DebuggerPage(page);
  await debug.simulated();
  const entities = debug.panel('Entities');
  await expect(debug.panel('Stage').getByText('Intruder')).toBeVisible();
  expect(await debug.panel('Stage').locator('[data-layer]').count()).toBeLessThanOrEqual(2000);

  await entities.getByRole('searchbox').fill('Guard.speed > 0');
  await expect(entities).toContainText('10,000 of');
  await entities.getByRole('button', { name: 'Next page' }).click();
  await expect(entities).toContainText('page 2');
  await expect(entities.getByRole('button', { name: 'Guard' })).toHaveCount(50);
  const guard = entities.getByRole('button', { name: 'Guard' }).last();
  await guard.click();
  await expect(debug.field('Guard.weapon')).toBeVisible();
  const handle = await guard.locator('code').textContent();
  await expect(debug.panel('Stage').locator(`[data-entity="${handle}"] circle`)).toBeInViewport();
});

test('a search waits until the run has got to its start', async ({ server }) => {
  const s = await server(duel);
  const { session } = await s.call<{ session: number }>('debug/open', { kind: 'match', ticks: 20_000 });
  const request = { session, breakpoints: [{ condition: 'Body.position changes' }], to: -1 };
  let searched: Searched = { reached: 20_000 - 1, done: false, hit: null };
  while (!searched.done) searched = await s.call('debug/find', { ...request, from: searched.reached });
  expect(searched.hit?.tick).toBeGreaterThan(19_000);
});

test('the search box takes every form of condition', async ({ studio, page }) => {
  await studio(duelReplay);
  const debug = new DebuggerPage(page);
  await debug.simulated();
  for (const [filter, count] of [
    ['0v1.Fighter.player == 0', 1],
    ['Fighter and Body', 2],
    ['0v1.Fighter.player == 1', 0],
  ] as const) {
    await debug.panel('Entities').getByRole('searchbox').fill(filter);
    await expect(debug.rows('Entities').filter({ hasText: 'Player' })).toHaveCount(count);
  }
});

test('only the folder and the command line give files', async ({ server }) => {
  const s = await server(duelReplay);
  await s.call('debug/open', { kind: 'given' });
  for (const path of ['../fight.replay', join(s.folder, '../fight.replay')])
    for (const kind of ['files', 'graph'])
      await expect(s.call('debug/open', { kind, paths: [path] })).rejects.toThrow(/folder/);
  await expect(s.call('debug/open', { kind: 'files', paths: ['fighter.json'] })).rejects.toThrow(/fighter.json/);
  await expect(s.call('debug/frame', { session: 99 })).rejects.toThrow(/no longer open/);
});
