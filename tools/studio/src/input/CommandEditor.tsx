import { Plus, Trash2 } from 'lucide-react';

import type { Doc } from '../documents';
import { DraftInput, NumberInput } from '../forms/inputs';
import { ProblemList, usePlacedProblems, useSelection } from '../forms/problems';
import { asArray, asObject, asString, type Json, type JsonObject, setIn, startsWith } from '../json/value';
import type { EditorProps } from '../shell/FileView';
import { Bench } from './Bench';
import { type Entry, useDescription } from './commands';

const settings = [
  ['priority', 'Priority', 'The highest available command is taken'],
  ['window', 'Window', 'The most ticks from one step to the next'],
  ['buffer', 'Buffer', 'For how many ticks a firing can be taken'],
] as const;

/** `compiled` has the settings that apply, which for those left out are the defaults. */
function EntryForm({ doc, index, entry, compiled }: { doc: Doc; index: number; entry: JsonObject; compiled?: Entry }) {
  const field = (key: string) => ({
    value: entry[key],
    onChange: (value: Json | undefined) =>
      doc.update((file) => setIn(file, ['commands', index, key], value), `${index} ${key}`),
  });
  const clearsByDefault = asObject(doc.value.defaults).clears === true;
  return (
    <div className="lab-entry">
      <div className="field lab-wide">
        <span>Name</span>
        <DraftInput label="Name" read={String} {...field('name')} />
      </div>
      <div className="field lab-wide">
        <span>Command</span>
        <DraftInput label="Command" className="code" read={String} {...field('command')} />
      </div>
      {settings.map(([key, label, help]) => (
        <div key={key} className="field" title={help}>
          <span>{label}</span>
          <NumberInput label={label} whole placeholder={compiled?.[key].toString()} {...field(key)} />
        </div>
      ))}
      <div className="form-heading lab-wide">
        <label>
          <input
            type="checkbox"
            checked={(entry.clears ?? clearsByDefault) === true}
            onChange={({ target: { checked } }) =>
              field('clears').onChange(checked === clearsByDefault ? undefined : checked)
            }
          />{' '}
          Clears the input when taken
        </label>
        <button
          className="icon"
          aria-label="Remove command"
          title="Remove command"
          onClick={() => doc.update((file) => setIn(file, ['commands', index], undefined))}
        >
          <Trash2 />
        </button>
      </div>
    </div>
  );
}

/** A command file beside the lab. A MUGEN file is listed as it was translated, and edited as text. */
export function CommandEditor({ doc, active, target }: EditorProps) {
  const source = { path: doc.path, text: doc.text };
  const { buttons, commands, error } = useDescription(source);
  const problems = usePlacedProblems(doc);
  const isJson = doc.kind === 'commands';
  const entries = isJson
    ? asArray(doc.value.commands).map(asObject)
    : commands.map((entry): JsonObject => ({ ...entry }));
  const [[, wanted], setPath] = useSelection(doc, target, []);
  const setWanted = (index: number) => setPath(['commands', index]);
  const selected = Math.min(typeof wanted === 'number' ? wanted : 0, entries.length - 1);
  const add = () => {
    doc.update((file) =>
      setIn(file, ['commands', entries.length], { name: `move ${entries.length + 1}`, command: buttons[0] ?? 'LP' }),
    );
    setWanted(entries.length);
  };
  return (
    <div className="lab">
      <aside>
        <div className="form-heading">
          <h3>Commands</h3>
          {isJson && (
            <button className="quiet" onClick={add}>
              <Plus /> Add command
            </button>
          )}
        </div>
        <ul aria-label="Commands">
          {entries.map((entry, index) => (
            <li key={index} className={index === selected && isJson ? 'open' : ''}>
              <button className="row" aria-current={index === selected} onClick={() => setWanted(index)}>
                <span>{asString(entry.name)}</span>
                <code>{asString(entry.command)}</code>
              </button>
              {index === selected && isJson && (
                <EntryForm doc={doc} index={index} entry={entry} compiled={commands[index]} />
              )}
              <ProblemList problems={problems.filter(({ path }) => startsWith(path, ['commands', index]))} />
            </li>
          ))}
        </ul>
      </aside>
      <Bench
        source={error ? null : source}
        buttons={buttons}
        name={asString(entries[selected]?.name)}
        active={active}
      />
    </div>
  );
}
