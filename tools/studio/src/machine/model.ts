import { withName } from '../documents/rename';
import {
  asArray,
  asObject,
  asString,
  getIn,
  type JsonObject,
  type JsonPath,
  setIn,
  startsWith,
  spliced,
} from '../json/value';

/** A state, or with an empty path the machine itself. */
export interface State {
  /** The path as text. */
  id: string;
  path: JsonPath;
  name: string;
  value: JsonObject;
  isInitial: boolean;
  children: State[];
}

export function treeOf(value: JsonObject, path: JsonPath = [], isInitial = false): State {
  const children = asArray(value.states).map((child, index) =>
    treeOf(
      asObject(child),
      [...path, 'states', index],
      value.initial !== undefined && asObject(child).name === value.initial,
    ),
  );
  return { id: path.join('/'), path, name: asString(value.name), value, isInitial, children };
}

/** All states within it, in the file's order. */
export function statesIn(state: State): State[] {
  return state.children.flatMap((child) => [child, ...statesIn(child)]);
}

export const parentPath = (path: JsonPath): JsonPath => path.slice(0, -2);
export const indexOf = (path: JsonPath): number => Number(path.at(-1));

/** The innermost state that holds `path`, or else the machine. */
export function stateAt(root: State, path: JsonPath): State {
  return statesIn(root).findLast((state) => startsWith(path, state.path)) ?? root;
}

export type Step = 'to' | 'push' | 'pop';

export function stepOf(transition: JsonObject): Step {
  return transition.pop === true ? 'pop' : transition.push !== undefined ? 'push' : 'to';
}

export function targetOf(transition: JsonObject): string {
  return asString(transition.to ?? transition.push);
}

export function transitionsOf(state: State): JsonObject[] {
  return asArray(state.value.transitions).map(asObject);
}

/** A changed machine, and where the state in question is now. */
export interface Edit {
  machine: JsonObject;
  path: JsonPath;
}

function editStates(machine: JsonObject, edit: (state: JsonObject) => JsonObject): JsonObject {
  const edited = edit(machine);
  if (edited.states === undefined) return edited;
  return { ...edited, states: asArray(edited.states).map((child) => editStates(asObject(child), edit)) };
}

/** Keeps the rule that `states` and `initial` need each other. */
function withChildren(machine: JsonObject, path: JsonPath, children: readonly JsonObject[]): JsonObject {
  const owner = asObject(getIn(machine, path));
  const initial = (children.find((child) => child.name === owner.initial) ?? children[0])?.name;
  return setIn(machine, path, {
    ...owner,
    initial,
    states: children.length > 0 || path.length === 0 ? children : undefined,
  });
}

function childrenAt(machine: JsonObject, path: JsonPath): JsonObject[] {
  return asArray(getIn(machine, [...path, 'states'])).map(asObject);
}

export function addState(machine: JsonObject, parent: JsonPath): Edit {
  const states = statesIn(treeOf(machine));
  const taken = new Set(states.flatMap(({ name, value }) => [name, value.was]));
  let number = states.length + 1;
  while (taken.has(`state ${number}`)) number += 1;
  const siblings = childrenAt(machine, parent);
  return {
    machine: withChildren(machine, parent, [...siblings, { name: `state ${number}` }]),
    path: [...parent, 'states', siblings.length],
  };
}

/** The transitions that led into it go too. */
export function removeState(machine: JsonObject, state: State): JsonObject {
  const parent = parentPath(state.path);
  const rest = withChildren(machine, parent, spliced(childrenAt(machine, parent), indexOf(state.path), 1));
  const gone = new Set([state, ...statesIn(state)].map(({ name }) => name));
  for (const { name } of statesIn(treeOf(rest))) gone.delete(name);
  return editStates(rest, (other) => {
    const all = asArray(other.transitions);
    const kept = all.filter((transition) => !gone.has(targetOf(asObject(transition))));
    return kept.length === all.length ? other : { ...other, transitions: kept.length > 0 ? kept : undefined };
  });
}

/** Whatever names it follows, unless another state has the old name too. */
export function renameState(machine: JsonObject, state: State, name: string, onDisk: JsonObject): JsonObject {
  const isOnDisk = statesIn(treeOf(onDisk)).some((other) => other.name === state.name);
  const isUnique = statesIn(treeOf(machine)).filter((other) => other.name === state.name).length === 1;
  let renamed = setIn(machine, state.path, withName(state.value, name, isOnDisk && isUnique));
  if (state.isInitial) renamed = setIn(renamed, [...parentPath(state.path), 'initial'], name);
  if (!isUnique) return renamed;
  const follow = (transition: JsonObject) =>
    stepOf(transition) !== 'pop' && targetOf(transition) === state.name
      ? { ...transition, [stepOf(transition)]: name }
      : transition;
  return editStates(renamed, (other) =>
    other.transitions === undefined
      ? other
      : { ...other, transitions: asArray(other.transitions).map(asObject).map(follow) },
  );
}

/** The paths of the states on the way down to `path`, from the depth `from`. */
function wayDown(path: JsonPath, from: number): JsonPath[] {
  return path.map((_, index) => path.slice(0, index + 1)).filter(({ length }) => length > from && length % 2 === 0);
}

/** If entering the state that holds both places led to the moved state, it still does. */
function keepEntry(before: JsonObject, from: JsonPath, after: JsonObject, to: JsonPath, parent: JsonPath): JsonObject {
  const shared = wayDown(parentPath(from), 0).findLast((path) => startsWith(parent, path))?.length ?? 0;
  if (!wayDown(from, shared).every((path) => stateAt(treeOf(before), path).isInitial)) return after;
  return wayDown(to, shared).reduce(
    (machine, path) => setIn(machine, [...parentPath(path), 'initial'], getIn(machine, [...path, 'name'])),
    after,
  );
}

/** Puts it before the child of `parent` that is now at `index`. Precondition: `parent` is not within it. */
export function moveState(machine: JsonObject, state: State, parent: JsonPath, index: number): Edit {
  const from = parentPath(state.path);
  const old = indexOf(state.path);
  // Taking it out moves up its later siblings, and the new place may be among or within those.
  const place = [...parent, 'states', index].map((step, depth, whole) =>
    depth === from.length + 1 && startsWith(whole, from) && Number(step) > old ? Number(step) - 1 : step,
  );
  const to = parentPath(place);
  const rest = spliced(childrenAt(machine, from), old, 1);
  const staysInParent = from.join() === to.join();
  const without = staysInParent ? setIn(machine, [...from, 'states'], rest) : withChildren(machine, from, rest);
  const moved = withChildren(without, to, spliced(childrenAt(without, to), indexOf(place), 0, state.value));
  return { machine: keepEntry(machine, state.path, moved, place, parent), path: place };
}
