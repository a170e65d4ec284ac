import type { JsonPath } from '../../json/value';
import type { Graph } from './graph';
import { calleeOf } from './paths';

/** The answer of the route `graph/analyse`: what the compiler found in a file. */
export interface Findings {
  readonly problems: readonly { readonly message: string; readonly file: string; readonly path: JsonPath | null }[];
  readonly uses: readonly Use[];
}

/** A place that names a variable. */
export interface Use {
  readonly variable: string;
  /** To the string that holds the name. */
  readonly path: JsonPath;
  /** In code points of that string. */
  readonly offset: number;
  /** By an expression. Otherwise the node may write or override it. */
  readonly read: boolean;
}

export interface Problem {
  readonly message: string;
  /** Within the node or the variable. */
  readonly path: JsonPath;
  /** In an expression, from 1. */
  readonly column?: number;
}

/** Problems by the id or name that they belong to, which outlasts an edit better than an index does. */
export interface Problems {
  readonly nodes: ReadonlyMap<string, readonly Problem[]>;
  readonly variables: ReadonlyMap<string, readonly Problem[]>;
  readonly links: ReadonlyMap<string, readonly Problem[]>;
}

const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const subjectAndColumn = new RegExp(
  String.raw`^(?:(?:node|variable|link) ${quoted}(?:, window \d+)?: )?(?:(?:${quoted}|an item), column (\d+): )?`,
);

function readProblem(message: string, path: JsonPath): Problem {
  const [prefix = '', column] = subjectAndColumn.exec(message) ?? [];
  const text = message.slice(prefix.length);
  const missing = /^the key "(\w+)" is missing$/.exec(text)?.[1];
  if (missing !== undefined) return { message: `${missing} needs a value`, path: [...path, missing] };
  return column === undefined ? { message: text, path } : { message: text, path, column: Number(column) };
}

export function placeProblems(file: string, graph: Graph, findings: Findings): Problems {
  const [nodes, variables, links] = [0, 1, 2].map(() => new Map<string, Problem[]>()) as [Table, Table, Table];
  const add = (table: Table, key: string | undefined, problem: Problem) => {
    if (key !== undefined) table.set(key, [...(table.get(key) ?? []), problem]);
  };
  const allNodes = [...graph.nodes.values()];
  for (const found of findings.problems) {
    const [section, index, ...path] = found.path ?? [];
    const problem = readProblem(found.message, path);
    const isIt = (item: { readonly index: number }) => item.index === index;
    if (section === 'nodes') add(nodes, allNodes.find(isIt)?.id, problem);
    if (section === 'variables') add(variables, graph.variables.find(isIt)?.name, problem);
    if (section === 'links') add(links, graph.links.find(isIt)?.key, problem);
    if (found.file !== file)
      for (const caller of allNodes.filter((node) => calleeOf(file, node) === found.file))
        add(nodes, caller.id, { message: `in ${found.file}: ${found.message}`, path: ['graph'] });
  }
  return { nodes, variables, links };
}

type Table = Map<string, Problem[]>;

export const startsWith = (path: JsonPath, prefix: JsonPath) => prefix.every((step, index) => path[index] === step);

/** The uses within these nodes. */
export function usesIn(graph: Graph, ids: ReadonlySet<string>, uses: readonly Use[]): Use[] {
  const indexes = new Set<unknown>([...ids].map((id) => graph.nodes.get(id)?.index));
  return uses.filter(({ path }) => path[0] === 'nodes' && indexes.has(path[1]));
}
