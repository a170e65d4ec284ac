import { Fragment } from 'react';

import { Choice, DraftInput, NumberInput, TextInput } from '../forms/inputs';
import { tryParseSyntax } from '../json/parse';
import { printJson } from '../json/print';
import {
  asArray,
  asObject,
  asString,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  member,
  members,
  setIn,
} from '../json/value';

interface FieldProps {
  label: string;
  /** From the catalogue; undefined if that does not know it. */
  shape: Json | undefined;
  value: Json | undefined;
  /** `label` is that of the innermost field, so that typing in it makes one undo step. */
  onChange: (value: Json | undefined, label: string) => void;
}

function readJson(text: string): Json | undefined | Error {
  return text.trim() === '' ? undefined : (tryParseSyntax(text)?.value ?? new Error('Not JSON'));
}

/** A structure may be written as an array of all its fields, and stays so while it has them all. */
function StructureRows({ label, shape, value, onChange }: FieldProps) {
  const shapes = asObject(asObject(shape).fields);
  const names = Object.keys(shapes);
  const given = isArray(value)
    ? Object.fromEntries(value.map((item, index) => [names[index] ?? String(index), item]))
    : asObject(value);
  const change = (name: string) => (next: Json | undefined, innermost: string) => {
    if (isArray(value) && next !== undefined && value.length === names.length)
      return onChange(value.with(names.indexOf(name), next), innermost);
    const changed = setIn(given, [name], next);
    onChange(members(changed).length > 0 ? changed : undefined, innermost);
  };
  return [...new Set([...names, ...Object.keys(given)])].map((name) => {
    const props = {
      label: `${label} ${name}`,
      shape: member(shapes, name),
      value: member(given, name),
      onChange: change(name),
    };
    return (
      <Fragment key={name}>
        <span className="machine-field" title={name}>
          {name}
        </span>
        {isObject(asObject(props.shape).fields) ? (
          <div className="form-rows machine-nested">
            <StructureRows {...props} />
          </div>
        ) : (
          <Field {...props} />
        )}
      </Fragment>
    );
  });
}

function Field({ label, shape, value, onChange }: FieldProps) {
  const input = { label, value, onChange: (next: Json | undefined) => onChange(next, label) };
  const { values, least, most } = asObject(shape);
  if (least !== undefined && most !== undefined)
    return <NumberInput {...input} whole placeholder={`default (${printJson(least)} to ${printJson(most)})`} />;
  if (isArray(values))
    return <Choice {...input} value={asString(value)} choices={asArray(values).map(asString)} none="default" />;
  if (shape === 'bool') {
    const shown = typeof value === 'boolean' ? String(value) : '';
    return (
      <Choice
        label={label}
        value={shown}
        choices={['true', 'false']}
        none="default"
        onChange={(text) => input.onChange(text && text === 'true')}
      />
    );
  }
  if (typeof shape !== 'string')
    return <DraftInput {...input} className="code" placeholder="default (JSON)" read={readJson} />;
  const whole = /^u?int\d+$/.test(shape);
  if (whole || /^(Fixed|float|double)/.test(shape))
    return <NumberInput {...input} whole={whole} placeholder="default" />;
  return <TextInput {...input} placeholder="default" />;
}

interface TypedProps {
  label: string;
  /** A section of the catalogue. Where there is none, any name can be typed. */
  types: JsonObject;
  /** A state, a guard or an effect. */
  value: JsonObject;
  onChange: (changed: { type: string | undefined; fields: Json | undefined }, label?: string) => void;
}

/** Rows for a `type` and its `fields`. */
export function TypedRows({ label, types, value, onChange }: TypedProps) {
  const type = asString(value.type);
  const shape = member(types, type);
  const choose = (chosen: string | undefined) => {
    // What the new type has too stays tuned.
    const shapes = asObject(asObject(member(types, chosen ?? '')).fields);
    const kept = members(asObject(value.fields)).filter(([name]) => Object.hasOwn(shapes, name));
    onChange({ type: chosen, fields: kept.length > 0 ? Object.fromEntries(kept) : undefined });
  };
  const fields = {
    shape,
    value: value.fields,
    onChange: (next: Json | undefined, innermost: string) => onChange({ type, fields: next }, innermost),
  };
  return (
    <>
      <span>{label}</span>
      {members(types).length > 0 ? (
        <Choice label={label} value={type} choices={Object.keys(types)} none="none" onChange={choose} />
      ) : (
        <TextInput
          label={label}
          value={value.type}
          placeholder="none"
          onChange={(typed) => onChange({ type: typed, fields: value.fields }, label)}
        />
      )}
      {shape !== undefined && <StructureRows label={label} {...fields} />}
      {shape === undefined && (type !== '' || value.fields !== undefined) && (
        <>
          <span className="machine-field">fields</span>
          <Field label={`${label} fields`} {...fields} />
        </>
      )}
    </>
  );
}
