import { Plus } from 'lucide-react';

import type { Doc } from '../documents';
import { Choice, DraftInput, NumberInput, TextInput } from '../forms/inputs';
import { type PlacedProblem, ProblemList } from '../forms/problems';
import { asObject, asString, type JsonObject, setIn, startsWith } from '../json/value';
import { TypedRows } from './Fields';
import { parentPath, renameState, type State, stateAt, statesIn, transitionsOf } from './model';
import { TransitionCard } from './TransitionCard';

interface Props {
  doc: Doc;
  root: State;
  state: State;
  types: JsonObject;
  /** Those of this state. */
  problems: readonly PlacedProblem[];
}

const defaultTimeout = 60;

/** Changes some members of the state. Changes in a row under one label make one undo step. */
function change({ doc, state }: Props, changed: JsonObject, label?: string): void {
  doc.update((machine) => setIn(machine, state.path, { ...state.value, ...changed }), label && `${state.id} ${label}`);
}

function Transitions(props: Props) {
  const { root, state, types, problems } = props;
  const transitions = transitionsOf(state);
  const stateNames = statesIn(root).map(({ name }) => name);
  const add = () => {
    const siblings = stateAt(root, parentPath(state.path)).children;
    const to = (siblings[siblings.indexOf(state) + 1] ?? siblings[0] ?? state).name;
    change(props, {
      timeout: state.value.timeout ?? defaultTimeout,
      transitions: [...transitions, { on: 'timeout', to }],
    });
  };
  const store = (list: JsonObject[], label?: string) =>
    change(props, { transitions: list.length > 0 ? list : undefined }, label);
  return (
    <>
      <div className="form-heading">
        <h3>Transitions</h3>
        <button className="quiet" onClick={add}>
          <Plus /> Add transition
        </button>
      </div>
      {transitions.length === 0 && <p className="hint">None of its own. Those of the states around it still apply.</p>}
      {transitions.map((transition, index) => (
        <TransitionCard
          key={index}
          {...{ index, transition, types, stateNames }}
          count={transitions.length}
          problems={problems.filter(({ path }) => startsWith(path, [...state.path, 'transitions', index]))}
          onChange={(next, label) =>
            store(transitions.toSpliced(index, 1, ...(next ? [next] : [])), label && `${index} ${label}`)
          }
          onMove={(to) => store(transitions.toSpliced(index, 1).toSpliced(to, 0, transition))}
        />
      ))}
    </>
  );
}

export function Inspector(props: Props) {
  const { doc, root, state, types, problems } = props;
  const isMachine = state === root;
  const readName = (name: string) => {
    if (name.trim() === '') return new Error('A state needs a name');
    return statesIn(root).some((other) => other !== state && other.name === name)
      ? new Error('Another state has this name')
      : name;
  };
  const rename = (name = '') =>
    doc.update((machine) => renameState(machine, state, name, doc.valueOnDisk), `${state.id} name`);
  return (
    <aside className="machine-inspector" aria-label={isMachine ? 'Machine' : 'State'}>
      <div className="form-heading">
        <h3>{isMachine ? 'Machine' : 'State'}</h3>
      </div>
      <div className="form-rows">
        {!isMachine && (
          <>
            <span>Name</span>
            <DraftInput label="Name" value={state.value.name} read={readName} onChange={rename} />
          </>
        )}
        <span>Description</span>
        <TextInput
          label="Description"
          value={state.value.description}
          onChange={(description) => change(props, { description }, 'description')}
        />
        {state.children.length > 0 && (
          <>
            <span>Starts in</span>
            <Choice
              label="Starts in"
              value={asString(state.value.initial)}
              choices={state.children.map(({ name }) => name)}
              onChange={(initial) => change(props, { initial })}
            />
          </>
        )}
        {!isMachine && (
          <>
            <span>Timeout</span>
            <NumberInput
              label="Timeout"
              whole
              placeholder="never; in ticks"
              value={state.value.timeout}
              onChange={(timeout) => change(props, { timeout }, 'timeout')}
            />
            <TypedRows
              label="Type"
              types={asObject(types.states)}
              value={state.value}
              onChange={(changed, label) => change(props, changed, label)}
            />
          </>
        )}
      </div>
      <ProblemList
        problems={problems.filter(
          ({ path }) => path[state.path.length] !== 'transitions' || path.length === state.path.length + 1,
        )}
      />
      {isMachine ? (
        <p className="hint">Pick a state in the list or the diagram to tune it.</p>
      ) : (
        <Transitions {...props} />
      )}
    </aside>
  );
}
