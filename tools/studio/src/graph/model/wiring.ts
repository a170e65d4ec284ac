import { endText, groupBy, textOf, type End, type Graph, type GraphNode, type Link } from './graph';
import { commonOutputs, linkKind, typeOf, type Context } from './ports';

/** The owner of an entry's pulse. Any other owner is written as the output that opens it: `armed.WhileTrue`. */
export const instanceScope = '';

/** What the links of a graph say without running it: what leads where, and which scopes may own a node. */
export class Wiring {
  private readonly byOutput: Map<string, Link[]>;
  private readonly bySource: Map<string, Link[]>;
  private readonly byTarget: Map<string, Link[]>;
  private readonly owners = new Map<string, Set<string>>();

  constructor(
    readonly graph: Graph,
    readonly context: Context,
  ) {
    const links = graph.links.filter(({ from, to }) => graph.nodes.has(from.node) && graph.nodes.has(to.node));
    this.byOutput = groupBy(links, (link) => endText(link.from));
    this.bySource = groupBy(links, (link) => link.from.node);
    this.byTarget = groupBy(links, (link) => link.to.node);
    this.spreadOwners(links);
  }

  node(id: string): GraphNode {
    const node = this.graph.nodes.get(id);
    if (node === undefined) throw new Error(`there is no node "${id}"`);
    return node;
  }

  isState = (id: string) => typeOf(this.node(id), this.context)?.kind === 'state';
  linksOf = (output: End): readonly Link[] => this.byOutput.get(endText(output)) ?? [];
  linksFrom = (id: string): readonly Link[] => this.bySource.get(id) ?? [];
  linksTo = (id: string): readonly Link[] => this.byTarget.get(id) ?? [];
  ownersOf = (id: string): ReadonlySet<string> => this.owners.get(id) ?? new Set();

  /** Whether a pulse on this link runs or begins its target, unlike one into `Abort`. */
  starts({ to }: Link): boolean {
    return to.port === 'In' || to.port === 'Begin' || (this.node(to.node).type === 'Subgraph' && to.port !== 'Abort');
  }

  machineOf(state: string): string | undefined {
    return this.linksTo(state)[0]?.from.node;
  }

  /** The scope that owns a pulse from this output; undefined if the pulse keeps the node's own owner. */
  scopeOf(output: End): string | undefined {
    const node = this.node(output.node);
    if (node.type === 'StateMachineState')
      return output.port === 'OnEnd' ? `${this.machineOf(node.id) ?? node.id}.While` : `${node.id}.OnStart`;
    if (linkKind(node, output.port, this.context) === 'scope') return endText(output);
    const isGames = typeOf(node, this.context)?.data !== undefined;
    const keepsOwner = !this.isState(node.id) || commonOutputs.includes(output.port) || node.type === 'Subgraph';
    return keepsOwner || isGames ? undefined : `${node.id}.While`;
  }

  ownersAt(output: End): ReadonlySet<string> {
    const scope = this.scopeOf(output);
    return scope === undefined ? this.ownersOf(output.node) : new Set([scope]);
  }

  /** The states that a transition may enter. One that nothing leads to yet gets all that have its name. */
  targetsOf(transition: GraphNode): string[] {
    const named = [...this.graph.nodes.values()]
      .filter((node) => node.type === 'StateMachineState' && node.json.name === textOf(transition.json, 'to'))
      .map((node) => node.id);
    if (this.ownersOf(transition.id).size === 0) return named;
    const targets = new Set<string>();
    const scopes = new Set(this.ownersOf(transition.id));
    for (const scope of scopes) {
      if (scope === instanceScope) continue;
      const holder = scope.slice(0, scope.lastIndexOf('.'));
      const state = named.find((id) => this.machineOf(id) === holder);
      if (state !== undefined) targets.add(state);
      else this.ownersOf(holder).forEach((outer) => scopes.add(outer));
    }
    return [...targets];
  }

  private spreadOwners(links: readonly Link[]) {
    for (const node of this.graph.nodes.values())
      this.owners.set(node.id, new Set(node.type === 'Entry' ? [instanceScope] : []));
    const pending = [...links];
    for (let link = pending.pop(); link !== undefined; link = pending.pop()) {
      const owners = this.owners.get(link.to.node);
      if (owners === undefined || !this.starts(link)) continue;
      const before = owners.size;
      this.ownersAt(link.from).forEach((owner) => owners.add(owner));
      if (owners.size !== before) pending.push(...this.linksFrom(link.to.node));
    }
  }
}
