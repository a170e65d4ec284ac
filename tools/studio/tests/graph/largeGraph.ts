import { caseFile, type GraphFile } from './editor';

/** Copies of the weapon on a grid, cut off at `count` nodes. */
export function weapons(count: number): Required<GraphFile> {
  const weapon = JSON.parse(caseFile('weapon', 'main.graph.json')) as Required<GraphFile>;
  const graph: Required<GraphFile> = { variables: weapon.variables, nodes: [], links: [], layout: {} };
  const columns = Math.ceil(Math.sqrt(count / 40));
  for (let index = 0; index < count; index++) {
    const [copy, at] = [Math.floor(index / 9), index % 9];
    const id = `${String(weapon.nodes[at]?.id)}${copy}`;
    graph.nodes.push({ ...weapon.nodes[at], id });
    graph.layout[id] = [
      (copy % columns) * 1100 + (at < 5 ? at : at - 4) * 210,
      Math.floor(copy / columns) * 280 + (at < 5 ? 0 : 140),
    ];
    const links = weapon.links.map((link) => link.replaceAll('.', `${copy}.`));
    graph.links.push(...links.filter((link) => link.includes(`> ${id}.`)));
  }
  return graph;
}
