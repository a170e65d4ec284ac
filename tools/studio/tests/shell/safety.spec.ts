import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { type IncomingHttpHeaders, type OutgoingHttpHeaders, request } from 'node:http';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { expect, run, type Server, test } from '../fixture';

interface Attempt {
  path?: string;
  query?: string;
  headers?: OutgoingHttpHeaders;
  body?: string | Buffer;
}

/** Unlike `fetch`, this lets a test choose every header. It always goes to the test's own server. */
function send({ url }: Server, { path = '/', query = url.search, headers = {}, body }: Attempt) {
  return new Promise<{ status?: number; headers: IncomingHttpHeaders }>((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST';
    const all = { 'Content-Type': 'application/json', ...headers };
    request(
      { host: url.hostname, port: url.port, path: path + query, method, headers: all, agent: false },
      (response) => {
        resolve({ status: response.statusCode, headers: response.resume().headers });
      },
    )
      .on('error', reject)
      .end(body);
  });
}

const writing = { path: '/api/files/write', body: JSON.stringify({ path: 'new.json', text: '{}', version: null }) };

test('it listens on loopback only, and shares its port with nobody', async ({ server }) => {
  const { url, folder } = await server();
  expect(() => run('reprise', ['studio', folder, '--port', url.port])).toThrow(/is the port in use/);
  test.skip(process.platform !== 'linux', 'It reads the kernel’s table of sockets.');
  const port = Number(url.port).toString(16).toUpperCase().padStart(4, '0');
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter(existsSync).map((path) => readFileSync(path, 'utf8'));
  expect(tables.join('').match(new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, 'g'))).toEqual(['0100007F']);
});

test('everything needs the token, which is new each time', async ({ server }) => {
  const [first, second] = [await server(), await server()];
  expect(first.url.search).toMatch(/^\?token=[0-9a-f]{32}$/);
  for (const attempt of [{ path: '/' }, { path: '/studio.js' }, { path: '/studio.css' }, writing]) {
    for (const query of ['', '?token=', second.url.search, first.url.search.slice(0, -1), `${first.url.search}0`])
      expect((await send(first, { ...attempt, query })).status, attempt.path + query).toBe(403);
    expect(readdirSync(first.folder)).toEqual([]);
    expect((await send(first, attempt)).status).toBe(200);
  }
});

test('Host and Origin must be its own', async ({ server }) => {
  const own = await server();
  const { host, port } = own.url;
  const hosts = [`other.test:${port}`, `127.0.0.1.other.test:${port}`, '127.0.0.1', `${host}0`].map((Host) => ({
    Host,
  }));
  const origins = [
    'http://other.test',
    'null',
    `https://${host}`,
    'http://127.0.0.1:1',
    `http://${host}.other.test`,
  ].map((Origin) => ({ Origin }));
  for (const headers of [...hosts, ...origins])
    for (const attempt of [{}, writing])
      expect((await send(own, { ...attempt, headers })).status, JSON.stringify(headers)).toBe(403);
  expect(readdirSync(own.folder)).toEqual([]);
  for (const Host of [host, `localhost:${port}`])
    expect((await send(own, { ...writing, headers: { Host, Origin: `http://${Host}` } })).status).toBe(200);
});

test('a request has a limit, which chunks and compression do not get round', async ({ server }) => {
  const own = await server();
  const padded = (size: number) => ({ path: '/api/info', body: '{}'.padEnd(size) });
  expect((await send(own, padded(8 * 2 ** 20 + 1))).status).toBe(413);
  expect((await send(own, { ...writing, headers: { 'Transfer-Encoding': 'chunked' } })).status).toBe(411);
  expect(
    (await send(own, { ...writing, body: gzipSync(writing.body), headers: { 'Content-Encoding': 'gzip' } })).status,
  ).toBe(411);
  expect((await send(own, { path: `/${'a'.repeat(9000)}` })).status).toBe(414);
  const headers = (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`X-${index}`, 'a'.repeat(1000)]));
  // The connection is closed on unread bytes, which may cost the answer.
  const refused = await send(own, { ...writing, headers: headers(200) }).catch(() => ({ status: 400 }));
  expect(refused.status).toBe(400);
  expect((await send(own, { headers: headers(50) })).status).toBe(200);
  expect(readdirSync(own.folder)).toEqual([]);
  expect((await send(own, padded(2 ** 20))).status).toBe(200);
});

test('a malformed request gets an error, and the server goes on', async ({ server }) => {
  const own = await server();
  for (const route of ['files/read', 'files/write', 'check', 'input/describe', 'input/play', 'nothing'])
    for (const body of ['', '{', '[]', '{"path": 1, "text": {}}', '['.repeat(100_000)])
      expect((await send(own, { path: `/api/${route}`, body })).status, route).toBe(400);
  expect((await send(own, { path: '/api/info' })).status).toBe(404);
  expect(await own.call('info')).toEqual({ game: null, folder: own.folder, replay: null });
});

test('no name and no link leads out of the content folder', async ({ server }) => {
  const secret = '{"nodes": [{"id": "hush", "type": "Hush"}], "links": []}';
  const own = await server({ files: { 'sub/in.json': '{}', '.git/config.json': '{}', 'build.sh': '' } });
  // Its name starts with the content folder's, which a comparison of prefixes would let pass.
  const outside = `${own.folder}-outside`;
  mkdirSync(outside);
  writeFileSync(join(outside, 'a.graph.json'), secret);
  const links = {
    'link.graph.json': join(outside, 'a.graph.json'),
    door: outside,
    up: '..',
    'dangling.json': join(outside, 'new.json'),
    'loop.json': 'loop.json',
    'inner.json': 'sub/in.json',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(own.folder, name));

  const ways = [
    '../content-outside',
    'sub/../../content-outside',
    outside,
    'door',
    'up/content-outside',
    '..\\content-outside',
    'door/deeper',
    '.git',
  ];
  const paths = ways.flatMap((way) => [`${way}/a.graph.json`, `${way}/new.json`]);
  for (const path of [
    ...paths,
    'link.graph.json',
    'dangling.json',
    'loop.json',
    '.git/config.json',
    'build.sh',
    'build.sh\0.json',
  ]) {
    const refusal = /content folder|leads nowhere|edits only/;
    await expect(own.call('files/read', { path }), path).rejects.toThrow(refusal);
    await expect(own.call('files/write', { path, text: '{}', version: null }), path).rejects.toThrow(refusal);
  }
  for (const graph of ['../content-outside/a.graph.json', 'door/a.graph.json', 'link.graph.json']) {
    const text = JSON.stringify({ nodes: [{ id: 'child', type: 'Subgraph', graph }], links: [] });
    const answer = JSON.stringify(await own.call('check', { path: 'parent.graph.json', text }));
    expect(answer).toContain('content folder');
    expect(answer).not.toContain('Hush');
  }
  expect((await own.call<{ path: string }[]>('files/list')).map(({ path }) => path)).toEqual([
    'inner.json',
    'sub/in.json',
  ]);
  expect(readdirSync(outside)).toEqual(['a.graph.json']);
  expect(readFileSync(join(outside, 'a.graph.json'), 'utf8')).toBe(secret);
});

test('a catalogue above the content folder is not read', async ({ server }) => {
  const own = await server();
  writeFileSync(join(dirname(own.folder), 'catalogue.json'), '{"catalogue": {"states": {"Hush": "bool"}}}');
  symlinkSync('../catalogue.json', join(own.folder, 'catalogue.json'));
  for (const path of ['a.graph.json', '../a.graph.json'])
    expect(JSON.stringify(await own.call('catalogue', { path }))).not.toContain('Hush');
});

test('a game does not load its content through a link that leads outside', async ({ server }) => {
  const own = await server({ program: 'duel', content: 'examples/duel/content' });
  const [inside, outside] = [join(own.folder, 'commands.json'), join(dirname(own.folder), 'commands.json')];
  const open = () => own.call('debug/open', { kind: 'match' });
  await open();
  renameSync(inside, outside);
  symlinkSync(outside, inside);
  await expect(open()).rejects.toThrow(/a link leads out of the content folder.*commands\.json/);

  rmSync(inside);
  mkdirSync(join(own.folder, '.hidden'));
  symlinkSync(outside, join(own.folder, '.hidden/commands.json'));
  writeFileSync(inside, readFileSync(outside));
  await open();
  symlinkSync('.hidden', join(own.folder, 'shown'));
  await expect(open()).rejects.toThrow(/a link leads out of the content folder.*commands\.json/);
});

test('names stay text, and the page loads and runs nothing but its own', async ({ studio, page }) => {
  const origins = new Set<string>();
  page.on('request', (sent) => origins.add(new URL(sent.url()).origin));
  const markup = '<img src=x onerror=alert(1)>';
  const machine = {
    initial: markup,
    states: [{ name: markup, type: markup, transitions: [{ on: markup, to: `${markup}?` }] }],
  };
  const commands = { commands: [{ name: markup, command: 'LP' }] };
  const s = await studio({
    files: { [`${markup}.machine.json`]: JSON.stringify(machine), 'commands.json': JSON.stringify(commands) },
  });
  await s.open(`${markup}.machine.json`);
  await expect(page.getByRole('tab')).toHaveText(`${markup}.machine.json`);
  await expect(page.getByRole('region', { name: 'Diagram' })).toContainText(markup);
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText(markup);
  await s.open('commands.json');
  await page.getByRole('textbox', { name: 'Trace' }).fill('1 LP');
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(`${markup} fired`);
  await expect(page.locator('img')).toHaveCount(0);
  expect([...origins]).toEqual([s.url.origin]);
});

test('the browser is told to refuse foreign scripts, framing and referrers', async ({ server, page }) => {
  const own = await server();
  const { headers } = await send(own, {});
  for (const rule of ["default-src 'none'", "connect-src 'self'", "frame-ancestors 'none'"])
    expect(headers['content-security-policy']).toContain(rule);
  expect(headers).toMatchObject({ 'referrer-policy': 'no-referrer', 'x-content-type-options': 'nosniff' });
  await page.goto(own.url.href);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })),
  );
  expect(await page.title()).toBe('Reprise Studio');
});

test('a MUGEN file opens under any name, but a script that quotes one does not', async ({ server }) => {
  const moves = '[Command]\nname = "kick"\ncommand = b\n';
  const own = await server({ files: { 'moves.cds': moves, 'make.sh': `cat <<END\n${moves}END\n` } });
  expect(await own.call('files/list')).toMatchObject([{ path: 'moves.cds', kind: 'mugen' }]);
  expect(await own.call('files/read', { path: 'moves.cds' })).toMatchObject({ text: moves, kind: 'mugen' });
  await expect(own.call('files/read', { path: 'make.sh' })).rejects.toThrow(/edits only/);
});
