import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Page } from '@playwright/test';
import { build } from 'vite';

import { expect, root, test } from '../tests/fixture';
import { boxOf, graphText } from '../tests/graph/editor';
import { weapons } from '../tests/graph/largeGraph';

// Drags a node in a circle, and prints the times between frames and the main thread's CPU time. The moves are made in
// the page, one on every frame: a test's own mouse manages one on every other, which would hide a slow frame.
//     npm run bundle && npx playwright test -c bench drag

const moves = 90;

async function zoomTo(page: Page, id: string, zoom: number) {
  const { middle } = await boxOf(page.locator(`.react-flow__node[data-id="${id}"]`));
  const current = () =>
    page.locator('.react-flow__viewport').evaluate((viewport) => new DOMMatrix(viewport.style.transform).a);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(0, -500 * Math.log2(zoom / (await current())));
  await expect.poll(current).toBeCloseTo(zoom, 1);
}

async function measureDrag(page: Page, label: string, id: string) {
  const node = page.locator(`.react-flow__node[data-id="${id}"]`);
  await page.waitForTimeout(1000);
  const { middle } = await boxOf(node);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN;

  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.mouse.move(middle.x + 5, middle.y, { steps: 3 });
  await page.waitForTimeout(300);
  const before = await busy();
  const times = await page.evaluate(
    async ({ x, y, count }) => {
      const stamps: number[] = [];
      for (let move = 0; move <= count; move++) {
        stamps.push(await new Promise(requestAnimationFrame));
        const angle = (move / count) * 3 * Math.PI;
        const [clientX, clientY] = [x + 80 * Math.sin(angle), y + 50 * (1 - Math.cos(angle))];
        const event = new MouseEvent('mousemove', { clientX, clientY, buttons: 1, bubbles: true, view: window });
        document.elementFromPoint(clientX, clientY)?.dispatchEvent(event);
      }
      return stamps;
    },
    { ...middle, count: moves },
  );
  const during = await busy();
  await page.mouse.up();
  await page.waitForTimeout(500);
  const after = await busy();
  await session.detach();
  expect((await boxOf(node)).middle.y, 'the node must have followed').toBeGreaterThan(middle.y + 90);

  const frames = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  frames.sort((a, b) => a - b);
  const share = (part: number) => frames[Math.floor(part * (frames.length - 1))] ?? NaN;
  const mean = ((times.at(-1) ?? NaN) - (times[0] ?? NaN)) / moves;
  const figures = [share(0.5), share(0.95), mean, ((during - before) * 1000) / moves, (after - during) * 1000];
  console.log(label.padEnd(44) + figures.map((figure) => figure.toFixed(1).padStart(10)).join(''));
}

test('dragging', async ({ page, studio }) => {
  const large = weapons(500);
  const dragged = 'fire25';
  const heads = ['frame p50', 'frame p95', 'mean', 'CPU/frame', 'CPU, drop'];
  console.log('milliseconds'.padEnd(44) + heads.map((head) => head.padStart(10)).join(''));

  const outDir = join(root, 'build/studio/bare-flow');
  await build({ root: join(root, 'tools/studio'), build: { outDir, rollupOptions: { input: 'bench/bareFlow.tsx' } } });
  const nodes = Object.entries(large.layout).map(([id, [x, y]]) => ({ id, position: { x, y }, data: { label: id } }));
  const edges = large.links.map((id) => {
    const [source, target] = id.split(' -> ').map((end) => end.split('.')[0]);
    return { id, source, target };
  });
  await page.evaluate((graph) => (document.body.dataset.graph = graph), JSON.stringify({ nodes, edges }));
  await page.addStyleTag({ path: join(outDir, 'studio.css') });
  await page.addScriptTag({ content: readFileSync(join(outDir, 'studio.js'), 'utf8'), type: 'module' });
  await measureDrag(page, 'bare React Flow, 500 nodes, all in view', dragged);
  await zoomTo(page, dragged, 0.6);
  await measureDrag(page, 'bare React Flow, 500 nodes, zoom 60%', dragged);

  const server = await studio({
    files: { 'small.graph.json': graphText(weapons(9)), 'large.graph.json': graphText(large) },
  });
  await server.open('small.graph.json');
  await measureDrag(page, 'studio, 9 nodes', 'fire0');
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto('about:blank');
  await page.goto(server.url.href);
  await server.open('large.graph.json');
  await measureDrag(page, 'studio, 500 nodes, all in view', dragged);
  await zoomTo(page, dragged, 0.6);
  await measureDrag(page, 'studio, 500 nodes, zoom 60%', dragged);
  await page.keyboard.press('Control+a');
  await measureDrag(page, 'studio, 500 nodes, zoom 60%, dragging all', dragged);
});
