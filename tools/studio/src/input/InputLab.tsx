import { useState } from 'react';

import { useDocument } from '../documents';
import { Choice, NumberInput } from '../forms/inputs';
import { ProblemList } from '../forms/problems';
import { printJson } from '../json/print';
import type { Json } from '../json/value';
import { useFiles } from '../shell/workspace';
import { Bench } from './Bench';
import { useDescription } from './commands';

const name = 'Your command';
const examples = [
  ['Fireball', 'D, DF, F, P'],
  ['Uppercut', 'F, D, DF, P'],
  ['Charge', '@*B[45], F, P'],
  ['Dash', 'F, N, F'],
  ['Throw', 'LP + LK'],
  ['Forward and punch', 'MP & *F'],
  ['On release too', 'D, DF, F, P | ~P'],
] as const;
const notation = [
  ['U D F B N', 'the stick; DF and so on between'],
  ['~X', 'X is released'],
  ['*X  *X[45]', 'X is held; for 45 ticks'],
  ['@F', 'any way forward'],
  ['&  |  !', 'and, or, not'],
  ['20X', 'at most 20 ticks later'],
  ['>X', 'with no other key between'],
] as const;

/** Tries one command that belongs to no file. */
export function InputLab({ active }: { active: boolean }) {
  const [command, setCommand] = useState<string>(examples[0][1]);
  const [window, setWindow] = useState<Json>();
  const lists = useFiles().filter(({ kind }) => kind === 'commands');
  const [list, setList] = useState<string>();
  const { socd, buttons: names, groups, defaults } = useDocument(list ?? null)?.value ?? {};
  const source = {
    path: '',
    text: printJson({ socd, buttons: names, groups, defaults, commands: [{ name, command, window }] }),
  };
  const { buttons, commands, error } = useDescription(source);
  return (
    <div className="lab">
      <aside>
        <div className="form-heading">
          <h3>Command</h3>
        </div>
        <input
          className="lab-command"
          aria-label="Command"
          aria-invalid={error !== undefined}
          spellCheck={false}
          value={command}
          onChange={(event) => setCommand(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
        />
        <ProblemList
          problems={
            error?.diagnostics.map(({ message }) => ({ message: message.replace(`command "${name}", `, '') })) ?? []
          }
        />
        <div className="form-rows">
          <span title="The most ticks from one step to the next">Window</span>
          <NumberInput
            label="Window"
            whole
            placeholder={commands[0]?.window.toString()}
            value={window}
            onChange={setWindow}
          />
          <span title="Buttons, groups, SOCD and defaults">Settings of</span>
          <Choice
            label="Settings of"
            value={list ?? ''}
            choices={lists.map(({ path }) => path)}
            none="no file"
            onChange={setList}
          />
        </div>
        <div className="form-heading">
          <h3>Examples</h3>
        </div>
        <ul>
          {examples.map(([title, text]) => (
            <li key={title}>
              <button className="row" aria-current={text === command} onClick={() => setCommand(text)}>
                <span>{title}</span>
                <code>{text}</code>
              </button>
            </li>
          ))}
        </ul>
        <div className="form-heading">
          <h3>Notation</h3>
        </div>
        <dl>
          {notation.map(([sign, meaning]) => (
            <div key={sign}>
              <dt>
                <code>{sign}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </aside>
      <Bench source={error ? null : source} buttons={buttons} name={name} active={active} />
    </div>
  );
}
