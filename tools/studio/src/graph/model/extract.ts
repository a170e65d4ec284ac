import { asArray, setIn, type JsonObject } from '../../json/value';
import { relink, remove } from './edits';
import { refuseUnlessKept } from './extractRules';
import { usesIn, type Use } from './findings';
import { endText, freeName, linkText, type End, type Link } from './graph';
import { graphTitle, relativePath } from './paths';
import { commonOutputs } from './ports';
import { Refusal } from './refusal';
import type { Wiring } from './wiring';

export interface Extraction {
  readonly parent: JsonObject;
  readonly child: JsonObject;
  /** Of the new `Subgraph` node. */
  readonly id: string;
}

/** The selected nodes that would move. Entries and exits are the file's own ports, so they stay. */
export function extractable(wiring: Wiring, selection: ReadonlySet<string>): Set<string> {
  const nodes = [...wiring.graph.nodes.values()];
  const inside = new Set(
    nodes.filter(({ id, type }) => selection.has(id) && type !== 'Entry' && type !== 'Exit').map(({ id }) => id),
  );
  if (inside.size === 0) throw new Refusal('Select some nodes besides entries and exits.');
  refuseUnlessKept(wiring, inside);
  return inside;
}

interface Door {
  readonly id: string;
  readonly name: string;
  /** The port inside that it stands for. */
  readonly end: End;
}

/** An entry or exit for each distinct end, by the end's text. */
function doorsFor(ends: readonly End[], stem: string, ids: Set<string>, names: Set<string>): Map<string, Door> {
  const doors = new Map<string, Door>();
  for (const end of ends) {
    if (doors.has(endText(end))) continue;
    const word = end.node.replace(/\W/g, '') || 'Node';
    const suffix = ['In', 'Begin'].includes(end.port)
      ? ''
      : ['Out', 'OnFinished'].includes(end.port)
        ? 'Done'
        : end.port;
    const name = freeName(word.charAt(0).toUpperCase() + word.slice(1) + suffix, (other) => names.has(other));
    const id = freeName(stem, (other) => ids.has(other));
    names.add(name);
    ids.add(id);
    doors.set(endText(end), { id, name, end });
  }
  return doors;
}

/**
 * Moves the selected nodes to the new file `childFile`, which is in the same folder, and puts a `Subgraph` node in
 * their place. `uses` are the compiler's, for a graph without errors. Throws a `Refusal` if behaviour might change.
 */
export function extract(
  wiring: Wiring,
  selection: ReadonlySet<string>,
  uses: readonly Use[],
  childFile: string,
): Extraction {
  const { graph, context } = wiring;
  const inside = extractable(wiring, selection);
  const linksAcross = (fromInside: boolean, toInside: boolean): Link[] =>
    graph.links.filter(({ from, to }) => inside.has(from.node) === fromInside && inside.has(to.node) === toInside);
  const [incoming, outgoing] = [linksAcross(false, true), linksAcross(true, false)];
  const [ids, names] = [new Set(inside), new Set(['Begin', 'Abort', ...commonOutputs])];
  const entries = doorsFor(
    incoming.map((link) => link.to),
    'entry',
    ids,
    names,
  );
  const exits = doorsFor(
    outgoing.map((link) => link.from),
    'exit',
    ids,
    names,
  );

  const used = usesIn(graph, inside, uses);
  const variables = graph.variables.filter(({ name }) => used.some((use) => use.variable === name));
  const child = {
    format: 'reprise-graph/1',
    variables: variables.map(({ name, type }) => ({
      name,
      type,
      access: used.some((use) => use.variable === name && !use.read) ? 'getset' : 'set',
    })),
    nodes: [
      ...[...entries.values()].map(({ id, name }) => ({ id, type: 'Entry', name })),
      ...[...inside].map((id) => wiring.node(id).json),
      ...[...exits.values()].map(({ id, name }) => ({ id, type: 'Exit', name })),
    ],
    links: [
      ...[...entries.values()].map(({ id, end }) => linkText({ node: id, port: 'Out' }, end)),
      ...linksAcross(true, true).map(({ from, to }) => linkText(from, to)),
      ...[...exits.values()].map(({ id, end }) => linkText(end, { node: id, port: 'In' })),
    ],
  };

  const id = freeName(graphTitle(childFile).replace(/[\s#>]/g, '_'), (other) => graph.nodes.has(other));
  const portFor = (doors: Map<string, Door>, end: End) => ({ node: id, port: doors.get(endText(end))?.name ?? '' });
  let parent = graph.json;
  for (const link of incoming) parent = relink(parent, link, link.from, portFor(entries, link.to));
  for (const link of outgoing) parent = relink(parent, link, portFor(exits, link.from), link.to);
  // Its states update at its place in the file.
  const place = wiring.node([...inside].find(wiring.isState) ?? [...inside][0] ?? '').index;
  const nodes = [...asArray(parent.nodes)];
  nodes.splice(place, 0, {
    id,
    type: 'Subgraph',
    graph: relativePath(context.file, childFile),
    ...(variables.length > 0 && { bind: Object.fromEntries(variables.map(({ name }) => [name, name])) }),
  });
  return { parent: remove(setIn(parent, ['nodes'], nodes), inside, new Set()), child, id };
}
