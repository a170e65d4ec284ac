import { textOf, type GraphNode } from './graph';

const folderOf = (file: string) => file.split('/').slice(0, -1);

/** The name in the content folder of `path`, which the file `from` gives. Undefined if it has none. */
export function resolvePath(from: string, path: string): string | undefined {
  if (path === '' || path.startsWith('/')) return undefined;
  const parts = folderOf(from);
  for (const part of path.split('/')) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** How the file `from` names the file `to`. */
export function relativePath(from: string, to: string): string {
  const [here, there] = [folderOf(from), to.split('/')];
  while (here.length > 0 && there.length > 1 && here[0] === there[0]) {
    here.shift();
    there.shift();
  }
  return [...here.map(() => '..'), ...there].join('/');
}

/** The graph that a `Subgraph` or `RunGraph` node of `file` runs. */
export function calleeOf(file: string, node: GraphNode): string | undefined {
  const calls = node.type === 'Subgraph' || node.type === 'RunGraph';
  return calls ? resolvePath(file, textOf(node.json, 'graph')) : undefined;
}

/** `moves/jab.graph.json` is `jab`. */
export const graphTitle = (file: string) => file.slice(file.lastIndexOf('/') + 1).replace(/\.graph\.json$/, '');
