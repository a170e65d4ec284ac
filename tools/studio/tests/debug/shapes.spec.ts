import type { Frame, Shape } from '../../src/debug/protocol';
import { expect, test } from '../fixture';
import { DebuggerPage, duelReplay } from './debugger';

test('capsules, polygons and lines are drawn, and take clicks within their outlines', async ({ studio, page }) => {
  const [first, second] = ['0v1', '4v1'];
  // Duel draws only boxes, so its fighters get other shapes on their way to the page.
  await page.route('**/api/debug/frame?*', async (route) => {
    const response = await route.fetch();
    const frame = (await response.json()) as Frame;
    const common = { radius: 0, color: '#5ee68a', text: '' };
    const shapes: Shape[] = [
      { ...common, kind: 'polygon', points: [0, 0, 100, 0, 100, 100], layer: 'ramp', entity: first },
      { ...common, kind: 'capsule', points: [20, 40, 50, 80], radius: 10, layer: 'limb', entity: second },
      { ...common, kind: 'line', points: [0, 110, 100, 110], layer: 'wire', entity: first },
    ];
    const stage = { shapes, others: [], omitted: 0, bounds: [0, 0, 100, 110], selectedBounds: null };
    await route.fulfill({ response, json: { ...frame, stage } });
  });
  await studio(duelReplay);
  const debug = new DebuggerPage(page);
  await debug.simulated();
  await debug.go(10);
  const layer = (name: string) => debug.panel('Stage').locator(`[data-layer="${name}"]`);
  const placeOf = (name: string) => layer(name).evaluate((figure) => figure.getBoundingClientRect());
  const ramp = await placeOf('ramp');
  const click = (x: number, y: number) =>
    page.mouse.click(ramp.x + (ramp.width * x) / 100, ramp.y + ramp.height * (1 - y / 100));
  const expectSelected = (name: string) => expect(layer(name)).toHaveAttribute('data-selected', 'true');

  const limb = await placeOf('limb');
  expect(limb.width / ramp.width).toBeCloseTo(0.5, 1);
  expect(limb.height / ramp.height).toBeCloseTo(0.6, 1);

  await click(55, 87); // In the capsule's round end.
  await expectSelected('limb');
  await click(55, 35); // In the polygon, and in the capsule's bounds.
  await expectSelected('ramp');
  await click(15, 34); // In the other end.
  await expectSelected('limb');
  await click(50, 110 + (2 * 100) / ramp.height); // Two pixels beside the line.
  await expectSelected('wire');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
