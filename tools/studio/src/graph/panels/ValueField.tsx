import { Plus, X, type LucideIcon } from 'lucide-react';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { asArray, asObject, isArray, isObject, members as membersOf, type Json, type JsonPath } from '../../json/value';
import { startsWith, type Problem } from '../model/findings';
import { CommitField, Messages, NameField, Row } from './fields';
import { TextField } from './TextField';
import { expression, type Form } from './forms';

interface ValueProps {
  readonly form: Form;
  readonly value: Json | undefined;
  /** Within the node or variable, as the paths of `problems` are. */
  readonly path: JsonPath;
  readonly problems: readonly Problem[];
  /** Whether emptying it leaves it there, rather than removing its key. */
  readonly stays?: boolean;
  readonly onChange: (path: JsonPath, value: Json | undefined) => void;
}

export function IconButton(props: { icon: LucideIcon; label: string; disabled?: boolean; onClick: () => void }) {
  const { icon: Icon, label, ...rest } = props;
  return (
    <button className="graph-icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={14} />
    </button>
  );
}

function blankOf(form: Form): Json {
  return form.kind === 'map' ? {} : form.kind === 'record' ? { from: 0 } : form.kind === 'list' ? [] : '';
}

/** A file may spell a value otherwise than its form expects, such as a vector as `{"x": 1}`. */
function fitted(form: Form, value: Json | undefined): Form {
  const takesObject = form.kind === 'map' || form.kind === 'record';
  if (isObject(value)) return takesObject ? form : { kind: 'map', keys: [], item: () => expression('') };
  const fits = value === undefined || (form.kind === 'list' ? isArray(value) : !takesObject);
  return fits ? form : expression('');
}

const isGroup = (form: Form) => form.kind === 'map' || form.kind === 'list' || form.kind === 'record';

function Group({ form, value, path, problems, stays, onChange }: ValueProps) {
  const box = useRef<HTMLDivElement>(null);
  const label = path.join('.');
  const part = (key: string | number, item: Form, itemValue: Json | undefined) => ({
    form: item,
    value: itemValue,
    path: [...path, key],
    problems,
    onChange,
  });
  const change = (next: Json, count: number) => onChange(path, count === 0 && !stays ? undefined : next);
  const add = (next: Json) => {
    flushSync(() => change(next, 1));
    box.current?.querySelector<HTMLElement>(':scope > :nth-last-child(2) :is(input, textarea)')?.focus();
  };
  const [members, items] = [membersOf(asObject(value)), asArray(value)];
  return (
    <div ref={box} className="graph-group">
      {form.kind === 'record' &&
        form.fields.map(([key, item]) => <Labelled key={key} label={key} {...part(key, item, asObject(value)[key])} />)}
      {form.kind === 'map' &&
        members.map(([key, member]) => (
          <Labelled
            key={key}
            label={key}
            stays
            {...part(key, form.item(key), member)}
            onRemove={() => change(Object.fromEntries(members.filter(([other]) => other !== key)), members.length - 1)}
          />
        ))}
      {form.kind === 'map' && (
        <div className="graph-add">
          <CommitField
            label={`Add to ${label}`}
            hint="+ add"
            value=""
            choices={form.keys.filter((key) => !members.some(([other]) => other === key))}
            check={(key) => (members.some(([other]) => other === key) ? `${key} is there already.` : undefined)}
            onCommit={(key) => add({ ...asObject(value), [key]: blankOf(form.item(key)) })}
          />
        </div>
      )}
      {form.kind === 'list' &&
        items.map((item, index) => (
          <Labelled
            key={index}
            label={String(index + 1)}
            stays
            {...part(index, form.item, item)}
            onRemove={() =>
              change(
                items.filter((_, at) => at !== index),
                items.length - 1,
              )
            }
          />
        ))}
      {form.kind === 'list' && (
        <button
          className="graph-add"
          aria-label={`Add to ${label}`}
          onClick={() => add([...items, blankOf(form.item)])}
        >
          <Plus size={13} /> add
        </button>
      )}
    </div>
  );
}

/** A value with its name and its errors. */
export function Labelled(props: ValueProps & { label: string; help?: string | undefined; onRemove?: () => void }) {
  const { label, help, value, path, stays, onChange, onRemove } = props;
  const form = fitted(props.form, value);
  const problems = props.problems.filter((problem) => startsWith(problem.path, path));
  const remover = onRemove && <IconButton icon={X} label={`Remove ${path.join('.')}`} onClick={onRemove} />;
  if (isGroup(form)) {
    const isShown = (key: unknown) => form.kind !== 'record' || form.fields.some(([field]) => field === key);
    const own = problems.filter(
      (problem) => problem.path.length === path.length || !isShown(problem.path[path.length]),
    );
    return (
      <div className="graph-nest">
        <div className="graph-line">
          <span title={help}>{label}</span>
          {remover}
        </div>
        <Messages problems={own} />
        <Group {...props} form={form} problems={problems} />
      </div>
    );
  }
  const field = {
    label: path.join('.'),
    value,
    invalid: problems.length > 0,
    onChange: (next: Json) => onChange(path, next === '' && !stays ? undefined : next),
  };
  return (
    <Row label={label} help={help}>
      <div className="graph-line">
        {form.kind === 'expression' && <TextField {...field} hint={form.hint} column={problems[0]?.column} />}
        {form.kind === 'name' && <NameField {...field} hint={form.hint} choices={form.choices} />}
        {form.kind === 'flag' && (
          <input
            type="checkbox"
            aria-label={field.label}
            checked={typeof value === 'boolean' ? value : form.fallback}
            onChange={({ target }) => onChange(path, target.checked === form.fallback ? undefined : target.checked)}
          />
        )}
        {remover}
      </div>
      <Messages problems={problems} />
    </Row>
  );
}
