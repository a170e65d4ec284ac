import { useId, useState, type ReactNode } from 'react';
import { printJson } from '../../json/print';
import type { Json } from '../../json/value';
import type { Problem } from '../model/findings';

export const shownText = (value: Json | undefined) =>
  value === undefined ? '' : typeof value === 'string' ? value : printJson(value).trim();

export function Messages({ problems }: { problems: readonly Problem[] }) {
  return problems.map(({ message, column }, index) => (
    <p key={index} className="graph-error" role="alert" data-column={column}>
      {message}
    </p>
  ));
}

export function Row({ label, help, children }: { label: string; help?: string | undefined; children: ReactNode }) {
  return (
    <div className="graph-row">
      <span title={help ?? label}>{label}</span>
      <div>{children}</div>
    </div>
  );
}

export interface FieldProps {
  readonly label: string;
  readonly hint: string;
  readonly value: Json | undefined;
  readonly invalid: boolean;
  readonly onChange: (value: Json) => void;
}

export function Choices({ id, choices }: { id: string; choices: readonly string[] }) {
  return (
    <datalist id={id}>
      {[...new Set(choices)].map((choice) => (
        <option key={choice} value={choice} />
      ))}
    </datalist>
  );
}

export function NameField({
  label,
  hint,
  value,
  invalid,
  choices,
  onChange,
}: FieldProps & { choices: readonly string[] }) {
  const id = useId();
  return (
    <>
      <input
        type="text"
        aria-label={label}
        aria-invalid={invalid}
        placeholder={hint}
        spellCheck={false}
        autoComplete="off"
        list={choices.length > 0 ? id : undefined}
        value={shownText(value)}
        onChange={({ target }) => onChange(target.value)}
      />
      <Choices id={id} choices={choices} />
    </>
  );
}

interface CommitProps {
  readonly label: string;
  readonly value: string;
  readonly hint?: string;
  readonly choices?: readonly string[];
  /** Why this text cannot be taken, if it cannot. */
  readonly check: (text: string) => string | undefined;
  readonly onCommit: (text: string) => void;
}

/** For a name that others refer to: it changes on Enter or on leaving the field, never halfway. Escape gives up. */
export function CommitField({ label, value, hint, choices = [], check, onCommit }: CommitProps) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const problem = typed === undefined || typed === value ? undefined : check(typed);
  const commit = (text: string) => {
    setTyped(undefined);
    if (text !== value && check(text) === undefined) onCommit(text);
  };
  return (
    <>
      <input
        type="text"
        aria-label={label}
        aria-invalid={problem !== undefined}
        placeholder={hint}
        spellCheck={false}
        autoComplete="off"
        list={choices.length > 0 ? id : undefined}
        value={typed ?? value}
        onChange={({ target, nativeEvent }) => {
          const isPicked = !(nativeEvent instanceof InputEvent) || nativeEvent.inputType === 'insertReplacementText';
          if (isPicked && choices.includes(target.value)) commit(target.value);
          else setTyped(target.value);
        }}
        onBlur={({ target }) => typed !== undefined && commit(target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter' && typed !== undefined && problem === undefined) commit(typed);
          if (key === 'Escape') currentTarget.value = value;
        }}
      />
      <Choices id={id} choices={choices} />
      {problem !== undefined && <Messages problems={[{ message: problem, path: [] }]} />}
    </>
  );
}
