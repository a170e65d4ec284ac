import { withName } from '../../documents/rename';
import {
  asArray,
  asObject,
  getIn,
  isArray,
  isObject,
  setIn,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../../json/value';
import { renameMember } from './edits';
import { startsWith, type Findings } from './findings';
import { readGraph, type Graph, type Variable } from './graph';
import { calleeOf } from './paths';
import { Refusal } from './refusal';

// `self` and `null` are legal names, but would hide what expressions mean by them.
const reserved = ['true', 'false', 'and', 'or', 'self', 'null'];

/** Why a variable of `graph` cannot get this name, if it cannot. */
export function nameProblem(graph: Graph, name: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name)) return 'A name is made of letters, digits and _, and starts with no digit.';
  if (reserved.includes(name)) return `Expressions have their own meaning for ${name}.`;
  return graph.variables.some((other) => other.name === name) ? `There is a variable ${name} already.` : undefined;
}

/** Whether two files' variables are one and the same in play. */
export function areShared(a: Variable, b: Variable): boolean {
  const type = (variable: Variable) => (variable.type === 'float' ? 'fixed' : variable.type);
  return a.json.scope === 'entity' && b.json.scope === 'entity' && a.name === b.name && type(a) === type(b);
}

const notCode = ['id', 'was', 'type', 'name', 'description'];

function mentions(json: Json | undefined, name: string, isItem: boolean): number {
  if (typeof json === 'string') return json.split(/\W/).filter((word) => word === name).length;
  const parts = isObject(json) ? Object.entries(json).filter(([key]) => !isItem || !notCode.includes(key)) : [];
  const values = isArray(json) ? json : parts.map(([, value]) => value);
  return values.reduce<number>((sum, value) => sum + mentions(value, name, false), 0);
}

/** The compiler does not read past an error, so an item that has one may hide a use. */
function refuseHiddenUses(file: string, json: JsonObject, findings: Findings, name: string) {
  const hidesUse = (item: JsonPath) =>
    mentions(getIn(json, item), name, true) >
    findings.uses.filter((use) => use.variable === name && startsWith(use.path, item)).length;
  const allItems = ['variables', 'nodes'].flatMap((key) => asArray(json[key]).map((_, index) => [key, index]));
  for (const { path, message } of findings.problems) {
    const own = path === null || path.length < 2 || path[0] === 'links' ? [] : [path.slice(0, 2)];
    // Some errors, such as a variable of no known type, stop it before any use.
    if ((findings.uses.length === 0 ? allItems : own).some(hidesUse))
      throw new Refusal(`An error in ${file} may hide a use of ${name}. Mend it first: ${message}`);
  }
}

/** Renames a variable in the file that declares it. `findings` are the compiler's for `json`. */
export function renameInFile(
  file: string,
  json: JsonObject,
  findings: Findings,
  from: string,
  to: string,
  isOnDisk: boolean,
): JsonObject {
  const graph = readGraph(json);
  const problem = nameProblem(graph, to);
  if (problem !== undefined) throw new Refusal(`${file}: ${problem}`);
  refuseHiddenUses(file, json, findings, from);
  const variable = graph.variables.find(({ name }) => name === from);
  let next =
    variable === undefined ? json : setIn(json, ['variables', variable.index], withName(variable.json, to, isOnDisk));
  const uses = findings.uses.filter((use) => use.variable === from).sort((a, b) => b.offset - a.offset);
  for (const { path, offset } of uses) {
    const text = getIn(next, path);
    if (typeof text !== 'string') continue;
    const letters = Array.from(text);
    letters.splice(offset, from.length, to);
    next = setIn(next, path, letters.join(''));
  }
  return next;
}

/** Renames the variable in each `bind` and `set` by which `file` reaches into one of `callees`. */
export function renameInCaller(
  file: string,
  json: JsonObject,
  callees: ReadonlySet<string>,
  from: string,
  to: string,
): JsonObject {
  let next = json;
  for (const node of readGraph(json).nodes.values()) {
    const key = node.type === 'Subgraph' ? 'bind' : 'set';
    const bindings = asObject(node.json[key]);
    if (!callees.has(calleeOf(file, node) ?? '') || !Object.hasOwn(bindings, from)) continue;
    if (Object.hasOwn(bindings, to)) throw new Refusal(`${file}: ${node.id} has a ${key} for ${to} already.`);
    next = renameMember(next, ['nodes', node.index, key], from, to);
  }
  return next;
}
