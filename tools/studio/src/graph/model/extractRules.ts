import { endText, readEnd, type End, type Graph, type Link } from './graph';
import { calleeOf } from './paths';
import { calleeGraph, commonOutputs, typeOf, windowNames, type Context } from './ports';
import { Refusal } from './refusal';
import { instanceScope, type Wiring } from './wiring';

// A subgraph is a state: it has one owner and one place in the order, it cannot begin under a closed owner, and an
// exit or a transition ends all that is in it. Each rule here refuses the selections for which one of those could
// show. They read only links, so they also refuse some that are harmless in play.

/** Throws a `Refusal` unless these nodes would behave the same in a subgraph. */
export function refuseUnlessKept(wiring: Wiring, inside: ReadonlySet<string>) {
  const rules = new Rules(wiring, inside);
  rules.machinesStayWhole();
  rules.statesKeepTheirOrder();
  rules.oneOwner();
  rules.ownerIsOpen();
  rules.nothingFollowsATransition();
  rules.nothingOutlivesAnExit();
  rules.cooldownsLast();
}

function hasTransitions(graph: Graph | undefined, context: Context, depth = 0): boolean {
  if (graph === undefined || depth > 32) return true;
  return [...graph.nodes.values()].some(
    (node) =>
      node.type === 'StateMachineTransition' ||
      (node.type === 'Subgraph' &&
        hasTransitions(
          calleeGraph(node, context),
          { ...context, file: calleeOf(context.file, node) ?? '' },
          depth + 1,
        )),
  );
}

/** `start`, and all that repeating `next` leads to. */
function closure<T>(start: Iterable<T>, next: (item: T) => Iterable<T>): T[] {
  const all = new Set(start);
  for (const item of all) for (const other of next(item)) all.add(other);
  return [...all];
}

const scopeText = (scope: string) => (scope === instanceScope ? 'the graph itself' : scope);

class Rules {
  private readonly incoming: readonly Link[];
  private readonly outgoing: readonly Link[];
  private readonly states: readonly string[];
  /** Those of the pulses that come in. */
  private readonly owners: readonly string[];

  constructor(
    private readonly wiring: Wiring,
    private readonly inside: ReadonlySet<string>,
  ) {
    this.incoming = [...inside].flatMap(wiring.linksTo).filter((link) => !inside.has(link.from.node));
    this.outgoing = [...inside].flatMap(wiring.linksFrom).filter((link) => !inside.has(link.to.node));
    this.states = [...inside].filter(wiring.isState);
    this.owners = [...new Set(this.incoming.flatMap((link) => [...wiring.ownersAt(link.from)]))];
  }

  machinesStayWhole() {
    const cut = [...this.incoming, ...this.outgoing].find(({ to }) => this.typeName(to.node) === 'StateMachineState');
    if (cut !== undefined)
      throw new Refusal(`A machine and its states stay in one file. Select both ${cut.from.node} and ${cut.to.node}.`);
  }

  statesKeepTheirOrder() {
    const all = [...this.wiring.graph.nodes.keys()].filter(this.wiring.isState);
    const [first = '', last = ''] = [this.states[0], this.states.at(-1)];
    const between = all.slice(all.indexOf(first) + 1, all.indexOf(last) + 1).find((id) => !this.inside.has(id));
    if (between !== undefined)
      throw new Refusal(
        `States update and end in the file's order, and ${between} comes between ${first} and ${last}. ` +
          'Select it too, or move it in the order.',
      );
  }

  oneOwner() {
    const matters = this.states.length > 0 || this.outgoing.length > 0 || [...this.inside].some(this.mayTransit);
    if (matters && this.owners.length > 1)
      throw new Refusal(
        `The selection is reached under ${this.owners.map(scopeText).join(' and under ')}, ` +
          'and a subgraph belongs to one scope.',
      );
    for (const scope of this.owners) {
      const { node = '', port = '' } = readEnd(scope) ?? {};
      if (this.typeName(node) === 'Sequence' && port !== 'While')
        throw new Refusal(`The subgraph would stay active under ${scope}, so the sequence would not go on.`);
      if (this.isSharedWindow({ node, port }))
        throw new Refusal(`Several windows open ${scope}, and a subgraph belongs to one scope.`);
    }
  }

  ownerIsOpen() {
    for (const entry of this.incoming.filter((link) => !this.wiring.isState(link.to.node))) {
      const refuse = (cause: string) =>
        new Refusal(
          `${entry.to.node} still runs after ${cause} has closed its scope, but a subgraph cannot begin then.`,
        );
      for (const link of closure([entry], (later) => this.causesOf(later))) {
        const { node, port } = link.from;
        if (this.endsOrAborts(link.from)) throw refuse(`the end of ${node}`);
        if ([...this.wiring.ownersAt(link.from)].every((owner) => owner === instanceScope)) continue;
        const earlier = this.wiring
          .linksFrom(node)
          .filter((other) => (other.from.port === port && other.index < link.index) || this.precedes(other.from, port));
        const closer = this.reach(earlier).find(({ to }) => this.mayCloseAScope(to));
        if (closer !== undefined) throw refuse(closer.key);
      }
    }
  }

  nothingFollowsATransition() {
    const transitions = [...this.inside].filter(this.mayTransit);
    const staysInside = (id: string) => {
      const isDirect = this.typeName(id) === 'StateMachineTransition';
      const name = this.wiring.node(id).json.to;
      const rivals = [...this.wiring.graph.nodes.values()].filter((node) => isDirect && node.json.name === name);
      const targets = isDirect ? this.wiring.targetsOf(this.wiring.node(id)) : [];
      const isEnclosed = this.owners.every((owner) => !this.wiring.ownersOf(id).has(owner));
      return targets.length > 0 && isEnclosed && rivals.every((state) => this.inside.has(state.id));
    };
    const leaving = transitions.find((id) => !staysInside(id));
    if (leaving === undefined) return;
    const ownLinksTo = (id: string) => this.wiring.linksTo(id).filter((link) => this.inside.has(link.from.node));
    for (const link of closure(transitions.flatMap(ownLinksTo), (later) => ownLinksTo(later.from.node))) {
      const { node, port } = link.from;
      const later = this.wiring
        .linksFrom(node)
        .filter(({ from, index }) => (from.port === port && index > link.index) || this.precedes(link.from, from.port))
        .find(({ to }) => !this.wiring.isState(to.node) && this.typeName(to.node) !== 'StateMachineState');
      if (later !== undefined)
        throw new Refusal(
          `${later.to.node} may run after ${leaving} has left its state, which would end the subgraph.`,
        );
    }
  }

  /** An exit ends the subgraph, so one thread must run through it, with nothing beside it and nothing after it. */
  nothingOutlivesAnExit() {
    const [exit] = this.outgoing;
    if (exit === undefined) return;
    const refuse = (link: Link, cause: string) =>
      new Refusal(`${link.key} would leave by an exit, which ends the subgraph, but ${cause}.`);
    const isOuter = (output: End) => [...this.wiring.ownersAt(output)].some((owner) => this.owners.includes(owner));
    const outerStates = this.states.filter((id) => isOuter({ node: id, port: 'OnFinished' }));
    // The links of the thread: those that lead to an exit, or begin a state that nothing inside owns.
    const ends = outerStates.flatMap(this.wiring.linksTo).filter((link) => this.wiring.starts(link));
    const thread = closure([...this.outgoing, ...ends.filter((link) => isOuter(link.from))], (later) =>
      this.inside.has(later.from.node) ? this.causesOf(later) : [],
    );
    for (const link of thread.filter(({ from }) => this.inside.has(from.node))) {
      const { node, port } = link.from;
      const leaves = !this.inside.has(link.to.node);
      const culprit = leaves ? link : exit;
      if (!this.handsOver(link.from) || this.wiring.ownersOf(node).size > 1)
        throw refuse(culprit, `${node} may have more to do after its ${port}`);
      const other = this.wiring
        .linksOf(link.from)
        .find(({ index, to }) => index > link.index && (!leaves || this.inside.has(to.node)));
      if (other !== undefined) throw refuse(culprit, `${other.to.node} is still to be pulsed by ${node}.${port}`);
      if (![...this.wiring.ownersOf(node)].every((owner) => this.owners.includes(owner)))
        throw refuse(culprit, `${[...this.wiring.ownersOf(node)].join()} is still open then`);
    }
    if (outerStates.length === 0) return;
    const starters = thread.filter(({ from }) => !this.inside.has(from.node));
    const isLoneState = outerStates.length === 1 && ends.every((link) => starters.includes(link));
    const goesStraightIn = starters.every((link) => ends.includes(link));
    if (!(isLoneState && goesStraightIn) && (starters.length > 1 || !starters.every((link) => this.pulsesOnce(link))))
      throw refuse(exit, `the selection may be entered again while ${outerStates[0]} is active`);
    const sequence = outerStates.find((id) => this.typeName(id) === 'Sequence');
    const abort = this.states.flatMap(this.wiring.linksTo).find(({ to }) => to.port === 'Abort');
    if (sequence !== undefined && abort !== undefined)
      throw refuse(exit, `${abort.key} may finish ${sequence} in the middle of a pulse`);
  }

  cooldownsLast() {
    const cooldown = [...this.inside].find((id) => this.typeName(id) === 'Cooldown');
    if (cooldown !== undefined && (this.outgoing.length > 0 || this.owners.some((owner) => owner !== instanceScope)))
      throw new Refusal(`The cooldown ${cooldown} would be reset whenever the subgraph ends.`);
  }

  private typeName = (id: string) => this.wiring.graph.nodes.get(id)?.type;

  private isGames = (id: string) => typeOf(this.wiring.node(id), this.wiring.context)?.data !== undefined;

  private mayTransit = (id: string): boolean => {
    const [node, context] = [this.wiring.node(id), this.wiring.context];
    if (node.type !== 'Subgraph') return node.type === 'StateMachineTransition';
    return hasTransitions(calleeGraph(node, context), { ...context, file: calleeOf(context.file, node) ?? '' });
  };

  /** A subgraph's entry may lead to its exit. */
  private mayCloseAScope({ node, port }: End): boolean {
    return port === 'Abort' || this.mayTransit(node) || (this.typeName(node) === 'Subgraph' && port !== 'Begin');
  }

  private isSharedWindow({ node, port }: End): boolean {
    if (this.typeName(node) !== 'Timeline') return false;
    return windowNames(this.wiring.node(node)).filter((name) => name === port).length > 1;
  }

  private endsOrAborts({ node, port }: End): boolean {
    const canEnd = this.wiring.isState(node) || this.typeName(node) === 'StateMachineState';
    return canEnd && (port === 'OnEnd' || port === 'OnAborted');
  }

  /** Whether one call of the node may pulse this output again, or along with others. */
  private repeats({ node, port }: End): boolean {
    if (this.typeName(node) === 'ForEach') return port === 'Each';
    return this.isGames(node) && !(this.wiring.isState(node) ? commonOutputs : ['Out']).includes(port);
  }

  /** Whether the node may pulse `port` straight after `output`, even if that closed their owner. */
  private precedes(output: End, port: string): boolean {
    if (!this.wiring.isState(output.node)) return this.repeats(output);
    const isExit = this.typeName(output.node) === 'Subgraph' && !commonOutputs.includes(port);
    if (output.port === 'OnEnd') return port === 'OnFinished' || port === 'OnAborted' || isExit;
    return output.port === 'OnFinished' && isExit;
  }

  /** Whether the node has nothing left to do once it pulses this output. */
  private handsOver(output: End): boolean {
    const { node, port } = output;
    if (this.wiring.scopeOf(output) !== undefined || this.repeats(output)) return false;
    if (!this.wiring.isState(node)) return true;
    if (this.typeName(node) === 'Subgraph' && !commonOutputs.includes(port)) return true;
    return port === 'OnFinished' && !this.wiring.linksFrom(node).some(({ from }) => this.precedes(output, from.port));
  }

  /** The links whose pulse an action passes on to `link`. */
  private causesOf({ from }: Link): Link[] {
    const passesOn = typeOf(this.wiring.node(from.node), this.wiring.context)?.kind === 'action';
    return passesOn ? this.wiring.linksTo(from.node).filter((link) => this.wiring.starts(link)) : [];
  }

  private reach(links: readonly Link[]): Link[] {
    return closure(links, (link) => this.wiring.linksFrom(link.to.node));
  }

  /** Whether it is pulsed at most once each time that its owner opens. */
  private pulsesOnce(link: Link): boolean {
    const seen = new Set<string>();
    for (let output = link.from; !seen.has(endText(output));) {
      seen.add(endText(output));
      const node = this.wiring.node(output.node);
      if (node.type === 'Entry') return (node.json.name ?? '') === '';
      const scope = this.wiring.scopeOf(output);
      if (scope !== undefined) return scope === endText(output);
      const [cause, another] = this.wiring.linksTo(node.id).filter((other) => this.wiring.starts(other));
      if (cause === undefined || another !== undefined || this.repeats(output)) return false;
      output = cause.from;
    }
    return false;
  }
}
