import { createDocument, openDocument, together, type Doc } from '../documents';
import type { JsonObject } from '../json/value';
import { compile, readDocument } from './analysis';
import { topLeft } from './model/clipboard';
import { withPositions } from './model/edits';
import { extract, extractable } from './model/extract';
import { readGraph, type Positions } from './model/graph';
import type { Context } from './model/ports';
import { Refusal } from './model/refusal';
import { areShared, renameInCaller, renameInFile } from './model/renameVariable';
import { Wiring } from './model/wiring';

// The edits that span files. Each works on copies while it waits for the server, and then changes all or nothing.

/** Renames a variable in its file, in the graphs that share it, and in all that bind it. Gives the files changed. */
export async function renameVariable(
  file: string,
  graphFiles: readonly string[],
  from: string,
  to: string,
): Promise<string[]> {
  const docs = new Map<string, Doc>();
  for (const doc of await Promise.all([file, ...graphFiles].map(openDocument))) docs.set(doc.path, doc);
  const before = new Map([...docs].map(([name, doc]) => [name, doc.value]));
  const after = new Map(before);
  const variable = readGraph(before.get(file) ?? {}).variables.find(({ name }) => name === from);
  if (variable === undefined) throw new Refusal(`There is no variable ${from}.`);

  for (const [name, doc] of docs)
    if (doc.broken && doc.text.includes(from))
      throw new Refusal(`${name} may bind ${from}, but it is no valid JSON. Mend it first.`);
  const declaring = new Set<string>();
  for (const [name, json] of before)
    if (name === file || readGraph(json).variables.some((other) => areShared(variable, other))) declaring.add(name);
  // The graphs that share a variable must agree on its `was`.
  const isOnDisk = [...docs].some(
    ([name, doc]) => declaring.has(name) && readGraph(doc.valueOnDisk).variables.some((other) => other.name === from),
  );
  for (const [name, json] of before)
    if (declaring.has(name))
      after.set(name, renameInFile(name, json, (await compile(name, json)).findings, from, to, isOnDisk));
  for (const [name, json] of after) after.set(name, renameInCaller(name, json, declaring, from, to));

  const changed = [...after].filter(([name, json]) => json !== before.get(name));
  const wasEditedMeanwhile = [...docs].some(([name, doc]) => doc.value !== before.get(name));
  if (wasEditedMeanwhile) return renameVariable(file, graphFiles, from, to);
  together(() => changed.forEach(([name, json]) => docs.get(name)?.update(() => json)));
  return changed.map(([name]) => name);
}

/** Compiles the graph as it is now, and throws a `Refusal` unless the selection can become a subgraph. */
export async function planExtraction(json: JsonObject, { file, catalogue }: Context, selection: ReadonlySet<string>) {
  const { callees, findings } = await compile(file, json);
  const [problem] = findings.problems;
  if (problem !== undefined) throw new Refusal(`Mend the graph's errors first: ${problem.message}`);
  const wiring = new Wiring(readGraph(json), { file, catalogue, callees });
  return { wiring, inside: extractable(wiring, selection), uses: findings.uses };
}

/** Moves the planned nodes to the new file `childFile`. Gives the id of the node that replaces them. */
export async function extractSubgraph(
  doc: Doc,
  { wiring, inside, uses }: Awaited<ReturnType<typeof planExtraction>>,
  positions: Positions,
  childFile: string,
): Promise<string> {
  const { parent, child, id } = extract(wiring, inside, uses, childFile);
  const read = (name: string) => (name === childFile ? Promise.resolve(child) : readDocument(name));
  const [problem] = (await compile(doc.path, parent, read)).findings.problems;
  if (problem !== undefined) throw new Refusal(`The result would not load: ${problem.message}`);
  if (doc.value !== wiring.graph.json) throw new Refusal(`${doc.path} was changed meanwhile. Try again.`);

  const corner = topLeft([...positions].filter(([node]) => inside.has(node)).map(([, point]) => point));
  const childDoc = await createDocument(childFile, { format: 'reprise-graph/1', nodes: [] });
  together(() => {
    childDoc.update(() => child);
    doc.update(() => withPositions(parent, new Map([...positions, [id, corner]])));
  });
  return id;
}
