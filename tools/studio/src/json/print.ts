import { isArray, isNumber, isObject, type Json, members } from './value';

function partsOf(value: Json): [label: string, value: Json][] {
  if (isObject(value)) return members(value).map(([key, item]) => [`${JSON.stringify(key)}: `, item]);
  return isArray(value) ? value.map((item) => ['', item]) : [];
}

/** On one line. */
export function printJson(value: Json): string {
  if (!isArray(value) && !isObject(value)) return isNumber(value) ? String(value) : JSON.stringify(value);
  const inside = partsOf(value)
    .map(([label, item]) => label + printJson(item))
    .join(', ');
  return isArray(value) ? `[${inside}]` : `{${inside}}`;
}

const width = 120;

/**
 * As people write content: a file's members and the items of its lists each on a line, and what lies deeper on one
 * line if that is short. `depth` counts the containers around the value.
 */
export function printLaidOut(value: Json, depth: number, indent: string, unit: string): string {
  const parts = partsOf(value);
  const line = printJson(value);
  const isList = parts.some(([, item]) => partsOf(item).length > 0);
  // Such as a graph's links, as opposed to a list of names.
  const holdsPhrases = isArray(value) && value.some((item) => typeof item === 'string' && item.includes(' '));
  const holdsList = parts.some(([, item]) => isArray(item) && item.some(isObject));
  const isLong = indent.length + line.length > width && (isArray(value) ? isList : holdsList);
  if (parts.length === 0 || !(depth === 0 || (depth === 1 && (isList || holdsPhrases)) || isLong)) return line;
  const inner = indent + unit;
  const lines = parts.map(([label, item]) => inner + label + printLaidOut(item, depth + 1, inner, unit));
  return `${line[0]}\n${lines.join(',\n')}\n${indent}${line.at(-1)}`;
}
