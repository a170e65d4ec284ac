import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Locator, Page } from '@playwright/test';

import { expect, root, run, type Server } from '../fixture';

export interface GraphFile {
  variables?: Record<string, unknown>[];
  nodes: Record<string, unknown>[];
  links?: string[];
  layout?: Record<string, [number, number]>;
}

export const graphText = (graph: GraphFile) => JSON.stringify({ format: 'reprise-graph/1', ...graph }, null, 2);
export const savedGraph = (server: Server, name = 'main.graph.json') => JSON.parse(server.read(name)) as GraphFile;

export const caseFolder = (name: string) => join(root, 'tests/script/cases', name);
export const caseFile = (name: string, file: string) => readFileSync(join(caseFolder(name), file), 'utf8');

/** Runs a case's command line on the server's `main.graph.json`. */
export function runCase(server: Server, name: string): string {
  const words = caseFile(name, 'args').trim().split(' ');
  return run(
    'reprise',
    words.map((word) => (word.endsWith('.graph.json') ? join(server.folder, word) : word)),
  );
}

export async function boxOf(locator: Locator) {
  await expect(locator).toBeVisible();
  const box = await locator.boundingBox();
  if (box === null) throw new Error('It is not on the page.');
  return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
}

interface Point {
  x: number;
  y: number;
}

/** The graph editor of the tab that is shown, as a user works it. */
export class Editor {
  readonly view: Locator;

  constructor(private readonly page: Page) {
    this.view = page.getByRole('tabpanel');
  }

  node = (id: string) => this.view.locator(`[data-node=${JSON.stringify(id)}]`);
  link = (text: string) => this.view.locator(`[data-link=${JSON.stringify(text)}]`);
  field = (label: string) => this.view.getByLabel(label, { exact: true });
  button = (name: string) => this.view.getByRole('button', { name, exact: true });
  selected = () => this.view.locator('.selected > [data-node] > header > b');

  port(end: string): Locator {
    const [id = '', name = ''] = end.split('.');
    return this.node(id).locator(`[data-handleid="${name}"]`);
  }

  /** The canvas fits the graph a frame after its nodes show. */
  async fitted() {
    await expect(this.view.locator('[data-node]').first()).toBeVisible();
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** A point of the canvas, in pixels from its top left corner. */
  async at(x: number, y: number): Promise<Point> {
    const canvas = await boxOf(this.view.locator('.graph-canvas'));
    return { x: canvas.x + x, y: canvas.y + y };
  }

  async select(...ids: string[]) {
    for (const [index, id] of ids.entries())
      await this.node(id)
        .locator('header')
        .click({ modifiers: index > 0 ? ['Shift'] : [] });
  }

  async drag(from: Point, to: Point) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + 2, from.y);
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async dragFrom(port: string, to: Locator | Point) {
    await this.drag((await boxOf(this.port(port))).middle, 'x' in to ? to : (await boxOf(to)).middle);
  }

  /** Chooses from the open palette. */
  async pick(search: string) {
    await expect(this.field('Search nodes')).toBeFocused();
    await this.page.keyboard.type(search);
    await this.page.keyboard.press('Enter');
  }

  /** Types over the focused field, and presses Enter. */
  async enter(text: string) {
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  async rename(variable: string, name: string) {
    await this.button(variable).click();
    await this.field('Variable name').click();
    await this.enter(name);
  }

  async save() {
    await expect(this.button('Save')).toBeEnabled();
    await this.page.keyboard.press('Control+s');
    await expect(this.button('Save')).toBeDisabled();
  }
}
