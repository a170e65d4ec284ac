/** A number that a double would spell otherwise, such as `1.0` or `0.12345678901234567891`. */
export class Decimal {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

export type JsonNumber = number | Decimal;
export type Json = null | boolean | string | JsonNumber | readonly Json[] | JsonObject;
/** A member that is undefined is absent. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}
export type JsonPath = readonly (string | number)[];

export function isArray(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isNumber(value: Json | undefined): value is JsonNumber {
  return typeof value === 'number' || value instanceof Decimal;
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !isArray(value) && !isNumber(value);
}

const noMembers: JsonObject = {};
const noItems: readonly Json[] = [];

export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : noMembers);
export const asArray = (value: Json | undefined): readonly Json[] => (isArray(value) ? value : noItems);
export const asString = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

/** The nearest double, for drawing; `otherwise` if it is no number. */
export function toNumber(value: Json | undefined, otherwise = 0): number {
  return isNumber(value) ? Number(String(value)) : otherwise;
}

/** Keeps the spelling. Undefined unless `text` is a JSON number. */
export function parseNumber(text: string): JsonNumber | undefined {
  if (!/^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/.test(text)) return undefined;
  return String(Number(text)) === text ? Number(text) : new Decimal(text);
}

export function members(object: JsonObject): [string, Json][] {
  return Object.entries(object).filter((entry): entry is [string, Json] => entry[1] !== undefined);
}

/** Safe for keys such as `constructor`. */
export function member(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** The order of keys does not count; the spelling of numbers does. */
export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isNumber(a) && isNumber(b)) return String(a) === String(b);
  if (isArray(a) && isArray(b)) return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const present = members(a);
  return present.length === members(b).length && present.every(([key, value]) => equal(value, member(b, key)));
}

export function startsWith(path: JsonPath, prefix: JsonPath): boolean {
  return prefix.every((step, index) => step === path[index]);
}

export function getIn(value: Json | undefined, path: JsonPath): Json | undefined {
  return path.reduce((at, step) => (typeof step === 'number' ? asArray(at)[step] : member(asObject(at), step)), value);
}

/** As `Array.toSpliced`, which Node.js 18 lacks when it runs the tests. */
export function spliced<T>(list: readonly T[], start: number, count: number, ...items: T[]): T[] {
  return [...list.slice(0, start), ...items, ...list.slice(start + count)];
}

function replaced(value: Json | undefined, [step, ...rest]: JsonPath, next: Json | undefined): Json | undefined {
  if (step === undefined) return next;
  const old = getIn(value, [step]);
  if (old === undefined && next === undefined) return value;
  const child = replaced(old, rest, next);
  if (typeof step === 'string') return Object.fromEntries(members({ ...asObject(value), [step]: child }));
  return spliced(asArray(value), step, 1, ...(child === undefined ? [] : [child]));
}

/** A copy with `next` at `path`, creating what leads there. Undefined removes the member or item. */
export function setIn<T extends Json>(value: T, path: JsonPath, next: Json | undefined): T {
  return replaced(value, path, next) as T;
}

/** A copy in which the member keeps its place. */
export function renameKey(object: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(members(object).map(([key, value]) => [key === from ? to : key, value]));
}
