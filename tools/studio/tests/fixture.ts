import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** The project's top folder. Relative paths in settings and options start there. */
export const root = fileURLToPath(new URL('../../..', import.meta.url));

// An empty setting tests the page that is embedded in the programs.
const env = { REPRISE_STUDIO_PAGE: join(root, 'build/studio/page'), ...process.env };

const mostLagMs = Number(process.env.REPRISE_STUDIO_LAG ?? 0);

type Program = 'reprise' | 'duel' | 'gate';

export function programPath(program: Program): string {
  return resolve(root, process.env.REPRISE_BIN ?? 'build/release/bin', program);
}

/** Gives the standard output, and throws unless the program succeeds. */
export function run(program: Program, args: readonly string[]): string {
  return execFileSync(programPath(program), args, {
    encoding: 'utf8',
    cwd: root,
    stdio: 'pipe',
    env,
    timeout: 100_000,
  });
}

export interface ServerOptions {
  program?: Program;
  /** A folder to copy. Without it the content starts empty. */
  content?: string;
  files?: Record<string, string | Buffer>;
  /** Runs on the copy before the server starts. */
  prepare?: (folder: string) => void;
  /** The server runs in the content folder, so these may name its files. */
  args?: string[];
}

/** A real server, on a temporary content folder. The folder around that is the test's too. */
export class Server {
  url = new URL('about:blank');
  readonly folder = join(realpathSync(mkdtempSync(join(tmpdir(), 'studio-'))), 'content');
  private process?: ChildProcess;

  async start({ program = 'reprise', content, files = {}, prepare, args = [] }: ServerOptions): Promise<void> {
    mkdirSync(this.folder);
    if (content !== undefined) cpSync(resolve(root, content), this.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    prepare?.(this.folder);
    const where = program === 'reprise' ? [this.folder] : ['--content', this.folder];
    const child = spawn(programPath(program), ['studio', ...where, ...args], {
      cwd: this.folder,
      env,
    });
    this.process = child;
    this.url = await new Promise((found, failed) => {
      let printed = '';
      const look = (chunk: Buffer) => {
        printed += chunk.toString();
        const address = /(http:\S+)\n/.exec(printed)?.[1];
        if (address !== undefined) found(new URL(address));
      };
      child.stdout.on('data', look);
      child.stderr.on('data', look);
      child.on('error', failed);
      child.on('close', () => failed(new Error(`${program} ended: ${printed}`)));
    });
  }

  async stop(): Promise<void> {
    if (this.process?.kill()) await once(this.process, 'close');
  }

  read(name: string): string {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  write(name: string, text: string | Buffer): void {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  /** Throws the answer's text if the route fails. */
  async call<T>(route: string, request: object = {}): Promise<T> {
    const address = new URL(`api/${route}${this.url.search}`, this.url);
    const response = await fetch(address, {
      method: 'POST',
      body: JSON.stringify(request),
      headers: { 'Content-Type': 'application/json' },
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as T;
  }
}

/** Keeps the page's calls of a route from the server until they are released; with `about`, those that mention it. */
export async function hold(page: Page, route: string, about = '') {
  let [arrive, release] = [() => {}, () => {}];
  const asked = new Promise<void>((done) => (arrive = done));
  const released = new Promise<void>((done) => (release = done));
  await page.route(`**/api/${route}?*`, async (call) => {
    if (call.request().postData()?.includes(about)) {
      arrive();
      await released;
    }
    await call.fallback();
  });
  return { asked, release };
}

export type Studio = Server & {
  /** Clicks a file in the list, and waits until its tab is shown. */
  open(name: string): Promise<void>;
};

interface Fixtures {
  /** Starts a server, without a browser. */
  server: (options?: ServerOptions) => Promise<Server>;
  /** Starts a server and opens `page` on it. The test fails if the page throws, or breaks its security policy. */
  studio: (options?: ServerOptions) => Promise<Studio>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const started: Server[] = [];
    await use(async (options = {}) => {
      const server = new Server();
      started.push(server);
      await server.start(options);
      return server;
    });
    for (const server of started) {
      await server.stop();
      rmSync(dirname(server.folder), { recursive: true });
    }
  },
  studio: async ({ server, page }, use) => {
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) problems.push(message.text());
    });
    if (mostLagMs > 0)
      await page.route('**/api/**', async (route) => {
        await setTimeout(Math.random() * mostLagMs);
        await route.continue();
      });
    await use(async (options) => {
      const started = await server(options);
      await page.goto(started.url.href);
      const open = async (name: string) => {
        const entry = page.getByRole('navigation', { name: 'Files' }).getByTitle(name, { exact: true });
        await entry.click();
        await expect(entry).toHaveAttribute('aria-current', 'true');
      };
      return Object.assign(started, { open });
    });
    expect(problems).toEqual([]);
  },
});
