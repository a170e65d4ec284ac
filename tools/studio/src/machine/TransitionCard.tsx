import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';

import { Choice, TextInput } from '../forms/inputs';
import { type PlacedProblem, ProblemList } from '../forms/problems';
import { asObject, type JsonObject } from '../json/value';
import { TypedRows } from './Fields';
import { type Step, stepOf, targetOf } from './model';

interface Props {
  index: number;
  count: number;
  transition: JsonObject;
  types: JsonObject;
  stateNames: readonly string[];
  problems: readonly PlacedProblem[];
  /** Undefined removes it. */
  onChange: (transition: JsonObject | undefined, label?: string) => void;
  onMove: (index: number) => void;
}

const stepNames = { to: 'Go to', push: 'Push', pop: 'Pop' };

export function TransitionCard({ index, count, transition, types, stateNames, problems, onChange, onMove }: Props) {
  const step = stepOf(transition);
  const messages = [
    'timeout',
    ...['events', 'commands', 'informs'].flatMap((section) => Object.keys(asObject(types[section]))),
  ];
  const chooseStep = (next: Step) => {
    const target = next === 'pop' ? true : targetOf(transition) || stateNames[0];
    onChange({
      ...transition,
      do: next === 'to' ? transition.do : undefined,
      to: undefined,
      push: undefined,
      pop: undefined,
      [next]: target,
    });
  };
  const functionRows = (key: string, label: string, section: string) => (
    <TypedRows
      label={label}
      types={asObject(types[section])}
      value={asObject(transition[key])}
      onChange={(changed, innermost) =>
        onChange(
          { ...transition, [key]: (changed.type ?? changed.fields) === undefined ? undefined : changed },
          innermost,
        )
      }
    />
  );
  return (
    <div className="machine-card" role="group" aria-label={`Transition ${index + 1}`}>
      <div className="form-heading">
        <small>{index === 0 ? 'Tried first' : 'Or else'}</small>
        <button
          className="icon"
          aria-label="Try earlier"
          title="Try earlier"
          disabled={index === 0}
          onClick={() => onMove(index - 1)}
        >
          <ArrowUp />
        </button>
        <button
          className="icon"
          aria-label="Try later"
          title="Try later"
          disabled={index === count - 1}
          onClick={() => onMove(index + 1)}
        >
          <ArrowDown />
        </button>
        <button className="icon" aria-label="Remove transition" title="Remove" onClick={() => onChange(undefined)}>
          <Trash2 />
        </button>
      </div>
      <div className="form-rows">
        <span>On</span>
        <TextInput
          label="On"
          value={transition.on}
          placeholder="every tick"
          suggestions={[...new Set(messages)]}
          onChange={(on) => onChange(Object.assign({ on }, transition, { on }), 'on')}
        />
        {functionRows('if', 'If', 'guards')}
        <select aria-label="Step" value={step} onChange={(event) => chooseStep(event.target.value as Step)}>
          {Object.entries(stepNames).map(([key, name]) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
        {step === 'pop' ? (
          <span>back to what was suspended</span>
        ) : (
          <Choice
            label="Target"
            value={targetOf(transition)}
            choices={stateNames}
            onChange={(name) => onChange({ ...transition, [step]: name })}
          />
        )}
        {(step === 'to' || transition.do !== undefined) && functionRows('do', 'Do', 'effects')}
      </div>
      <ProblemList problems={problems} />
    </div>
  );
}
