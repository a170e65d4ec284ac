import { join } from 'node:path';

import type { Locator, Page } from '@playwright/test';

import { expect, run, type ServerOptions } from '../fixture';

export const duel: ServerOptions = { program: 'duel', content: 'examples/duel/content' };

/** Plays Duel without a window, and gives the report. */
export function playDuel(folder: string, args: readonly string[]): string {
  return run('duel', ['play', '--headless', '--content', folder, ...args]);
}

/** A replay of the bots, outside the content folder and named on the command line. */
export const duelReplay: ServerOptions = {
  ...duel,
  prepare: (folder) => void playDuel(folder, ['--ticks', '700', '--record', join(folder, '../fight.replay')]),
  args: ['../fight.replay'],
};

/** The debugger's tab that is shown, as a user works it. */
export class DebuggerPage {
  readonly root: Locator;

  constructor(page: Page) {
    this.root = page.locator('.debug:visible');
  }

  panel(name: string): Locator {
    return this.root.getByRole('region', { name, exact: true });
  }

  rows(panel: string): Locator {
    return this.panel(panel).locator('.row');
  }

  button(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true });
  }

  get note(): Locator {
    return this.root.getByRole('status', { name: 'Note' });
  }

  get outcome(): Locator {
    return this.root.getByRole('status', { name: 'Outcome' });
  }

  row(path: string): Locator {
    return this.panel('Fields').locator(`tr[data-path="${path}"]`);
  }

  field(path: string): Locator {
    return this.row(path).locator('.debug-value');
  }

  node(id: string): Locator {
    return this.panel('Graph').locator(`[data-node="${id}"]`);
  }

  /** Waits until nothing is under way, and gives the tick that is shown. */
  async tick(): Promise<number> {
    await expect(this.root).toHaveAttribute('aria-busy', 'false');
    return Number(await this.root.getAttribute('data-tick'));
  }

  async expectTick(tick: number): Promise<void> {
    await expect(this.root).toHaveAttribute('data-tick', String(tick));
  }

  async simulated(): Promise<void> {
    await expect(this.panel('Fields')).toBeVisible();
    await expect(this.root.getByLabel('Simulating')).toBeHidden({ timeout: 90_000 });
  }

  async enter(label: string, text: string): Promise<void> {
    const box = this.root.getByRole('textbox', { name: label, exact: true });
    await box.fill(text);
    await box.press('Enter');
    await box.blur();
  }

  async go(tick: number): Promise<void> {
    await this.enter('Tick', String(tick));
    await this.expectTick(tick);
  }

  /** Gives the tick of the hit. */
  async find(button: string): Promise<number> {
    await this.button(button).click();
    await expect(this.note).toContainText(/^Tick /);
    return this.tick();
  }

  async breakOnNode(graph: string, id: string): Promise<void> {
    await this.root.getByLabel('Graph to show').selectOption(graph);
    await this.button(`Break on ${id}`).click();
  }
}
