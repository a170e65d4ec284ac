import { type InputHTMLAttributes, useId, useState } from 'react';

import { printJson } from '../json/print';
import { type Json, parseNumber } from '../json/value';

interface InputProps<T> extends Pick<InputHTMLAttributes<HTMLInputElement>, 'placeholder' | 'className'> {
  label: string;
  value: Json | undefined;
  /** An emptied field gives undefined. */
  onChange: (value: T | undefined) => void;
}

interface DraftProps<T> extends InputProps<T> {
  /** Gives the value of a text, or why it has none. */
  read: (text: string) => T | undefined | Error;
  suggestions?: readonly string[];
}

/** Hands on every text that can be read, and keeps the others to itself until it is left. */
export function DraftInput<T>({ label, value, read, onChange, suggestions = [], ...rest }: DraftProps<T>) {
  const list = useId();
  const [draft, setDraft] = useState<{ text: string; problem?: string }>();
  const change = (text: string) => {
    const result = read(text);
    setDraft({ text, problem: result instanceof Error ? result.message : undefined });
    if (!(result instanceof Error)) onChange(result);
  };
  return (
    <div className="form-input">
      <input
        {...rest}
        type="text"
        aria-label={label}
        aria-invalid={draft?.problem !== undefined}
        spellCheck={false}
        autoComplete="off"
        list={suggestions.length > 0 ? list : undefined}
        value={draft?.text ?? (typeof value === 'string' ? value : value === undefined ? '' : printJson(value))}
        onChange={(event) => change(event.target.value)}
        onBlur={() => setDraft(undefined)}
      />
      {suggestions.length > 0 && (
        <datalist id={list}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
      {draft?.problem && (
        <small className="error-text" role="alert">
          {draft.problem}
        </small>
      )}
    </div>
  );
}

export function TextInput(props: InputProps<string> & { suggestions?: readonly string[] }) {
  return <DraftInput {...props} read={(text) => text || undefined} />;
}

/** The file gets the very digits that were typed. */
export function NumberInput({ whole = false, ...props }: InputProps<Json> & { whole?: boolean }) {
  const read = (typed: string) => {
    const text = typed.trim().replace(/^(-?)\./, (_, sign: string) => `${sign}0.`);
    if (text === '') return undefined;
    const number = whole && !/^-?\d+$/.test(text) ? undefined : parseNumber(text);
    return number ?? new Error(whole ? 'Not a whole number' : 'Not a number');
  };
  return <DraftInput {...props} read={read} />;
}

interface ChoiceProps {
  label: string;
  value: string;
  choices: readonly string[];
  /** What choosing nothing is called. Without it, something must be chosen. */
  none?: string;
  onChange: (choice: string | undefined) => void;
}

/** A value that is none of the choices still shows, so that opening a file never hides a mistake. */
export function Choice({ label, value, choices, none, onChange }: ChoiceProps) {
  const isKnown = choices.includes(value) || (value === '' && none !== undefined);
  return (
    <select
      aria-label={label}
      aria-invalid={!isKnown}
      value={value}
      onChange={(event) => onChange(event.target.value || undefined)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {[...new Set(isKnown ? choices : [value, ...choices])].map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}
