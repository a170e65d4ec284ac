import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

import { asObject } from '../../src/json/value';
import { parseJson } from '../../src/json/parse';
import { printJson } from '../../src/json/print';
import type { Catalogue } from '../../src/graph/model/catalogue';
import { extract } from '../../src/graph/model/extract';
import type { Findings } from '../../src/graph/model/findings';
import { readGraph } from '../../src/graph/model/graph';
import { Refusal } from '../../src/graph/model/refusal';
import { Wiring } from '../../src/graph/model/wiring';
import { expect, programPath, test } from '../fixture';
import { caseFile, caseFolder, Editor, graphText, runCase, savedGraph } from './editor';
import { helperGraph, randomGraph, randomSelection, seeded } from './randomGraphs';

const main = 'main.graph.json';

for (const [name, ids, ports] of [
  ['weapon', ['fire', 'spend', 'left'], ['armed.WhileTrue -> part.Fire']],
  ['weapon', ['reload', 'fill'], ['dry.WhileTrue -> part.Reload', 'part.FillDone -> reloaded.In']],
  ['guard', ['stroll', 'toIdle', 'interrupted'], ['patrol.OnStart -> part.Stroll']],
] as const) {
  test(`the ${name} plays the same with ${ids.join(', ')} in a subgraph`, async ({ page, studio }) => {
    const server = await studio({ content: caseFolder(name) });
    await server.open(main);
    const editor = new Editor(page);
    await editor.select(...ids);
    await page.keyboard.press('Control+g');
    await expect(page.getByRole('dialog').getByLabel('Name')).toBeFocused();
    await editor.enter('part');
    await expect(editor.selected()).toHaveText(['part']);
    await editor.save();
    expect(savedGraph(server).links?.filter((link) => link.includes('part.'))).toEqual(ports);
    const idsIn = (file: string) => savedGraph(server, file).nodes.map(({ id }) => id);
    expect(ids.filter((id) => idsIn('part.graph.json').includes(id) && !idsIn(main).includes(id))).toEqual(ids);
    expect(runCase(server, name)).toBe(caseFile(name, 'expected'));

    const part = server.read('part.graph.json');
    await page.keyboard.press('Control+z');
    await editor.save();
    expect(server.read(main)).toBe(caseFile(name, main));
    expect(server.read('part.graph.json')).toBe(part);
  });
}

test('a selection that would play otherwise is refused with the reason', async ({ page, studio }) => {
  const server = await studio({ content: caseFolder('guard') });
  await server.open(main);
  const editor = new Editor(page);
  for (const [ids, reason] of [
    [['idle', 'nap'], 'Select both brain and idle'],
    [['nap', 'hunt'], 'stroll comes between nap and hunt'],
    [['nap', 'stroll'], 'under idle.OnStart and under patrol.OnStart'],
    [['interrupted'], 'after the end of stroll'],
    [['stroll', 'toIdle'], 'stroll.OnAborted -> interrupted.In would leave by an exit'],
    [['start'], 'besides entries and exits'],
  ] as const) {
    await editor.select(...ids);
    await editor.button('Extract').click();
    await expect(page.getByRole('dialog')).toContainText(reason);
    await page.getByRole('button', { name: 'OK' }).click();
    await page.keyboard.press('Escape');
  }
  await expect(editor.button('Save')).toBeDisabled();
});

test('whatever is extracted from a random graph plays the same', async ({ server }) => {
  const graphs = Number(process.env.REPRISE_RANDOM_GRAPHS ?? 40);
  test.setTimeout(graphs * 5000);
  const studio = await server({ files: { 'helper.graph.json': graphText(helperGraph) } });
  const read = (file: string) => readGraph(asObject(parseJson(studio.read(file))));
  const catalogue = JSON.parse((await studio.call<{ text: string }>('catalogue', { path: main })).text) as Catalogue;
  const context = { file: main, catalogue, callees: new Map([['helper.graph.json', read('helper.graph.json')]]) };
  const play = (file: string) => {
    const args = ['graph', 'run', join(studio.folder, file), '--ticks', '24'];
    const { stdout, stderr } = spawnSync(programPath('reprise'), args, { encoding: 'utf8' });
    return stdout + stderr;
  };
  const counts = { kept: 0, withExits: 0, refused: 0 };
  for (let seed = 1; seed <= graphs; seed++) {
    const random = seeded(seed);
    studio.write(main, graphText(randomGraph(random)));
    const { problems, uses } = await studio.call<Findings>('graph/analyse', { path: main });
    expect(problems, `seed ${seed}`).toEqual([]);
    const [wiring, before] = [new Wiring(read(main), context), play(main)];
    // An endless loop is cut off after so many pulses, and entries and exits add some.
    if (before.includes('the instance was ended')) continue;
    for (let tries = 0; tries < 12; tries++) {
      const selection = randomSelection(random, wiring);
      try {
        const { parent, child } = extract(wiring, selection, uses, 'part.graph.json');
        studio.write('after.graph.json', printJson(parent));
        studio.write('part.graph.json', printJson(child));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        counts.refused++;
        continue;
      }
      expect(play('after.graph.json'), `${[...selection].join()} of ${printJson(wiring.graph.json)}`).toBe(before);
      counts.kept++;
      counts.withExits += Number(studio.read('part.graph.json').includes('"Exit"'));
    }
  }
  expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThan(graphs / 5);
});
