import { type Json, type JsonPath, parseNumber } from './value';

/** A value, and where it stands in its text. */
export interface Syntax {
  value: Json;
  start: number;
  end: number;
  /** Of an array or object. */
  items: Item[];
}

export interface Item {
  /** In an object. */
  key?: string;
  /** Of the key, if there is one. */
  start: number;
  keyEnd: number;
  node: Syntax;
  /** Where the comma after it is, if there is one. */
  comma?: number;
}

const maxDepth = 128;
const blank = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
const scalar = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[-+.\w]+/y;
const stringOrComment = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/\/.*|\/\*[^]*?\*\//g;

/** Reads JSON with comments. Throws a `SyntaxError`; the server has the better words for it. */
export function parseSyntax(text: string): Syntax {
  let at = 0;
  const match = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0] ?? '';
    at += found.length;
    return found;
  };
  const take = (mark: string): boolean => {
    match(blank);
    if (text[at] !== mark) return false;
    at += 1;
    return true;
  };
  const expect = (holds: boolean): void => {
    if (!holds) throw new SyntaxError(`This is no JSON, at character ${at + 1}.`);
  };

  const readItem = (keyed: boolean, depth: number): Item => {
    const first = read(depth);
    if (!keyed) return { start: first.start, keyEnd: first.start, node: first };
    expect(typeof first.value === 'string' && take(':'));
    return { key: first.value as string, start: first.start, keyEnd: first.end, node: read(depth) };
  };
  const readItems = (close: string, depth: number): Item[] => {
    expect(depth <= maxDepth);
    const items: Item[] = [];
    if (take(close)) return items;
    for (;;) {
      const item = readItem(close === '}', depth);
      items.push(item);
      if (!take(',')) break;
      item.comma = at - 1;
    }
    expect(take(close));
    return items;
  };
  const read = (depth: number): Syntax => {
    match(blank);
    const start = at;
    if (take('[')) {
      const items = readItems(']', depth + 1);
      return { value: items.map((item) => item.node.value), start, end: at, items };
    }
    if (take('{')) {
      const items = readItems('}', depth + 1);
      const value = Object.fromEntries(items.map((item) => [item.key ?? '', item.node.value]));
      expect(Object.keys(value).length === items.length);
      return { value, start, end: at, items };
    }
    const token = match(scalar);
    return { value: parseNumber(token) ?? (JSON.parse(token) as Json), start, end: at, items: [] };
  };

  const root = read(0);
  match(blank);
  expect(at === text.length);
  return root;
}

export function tryParseSyntax(text: string): Syntax | undefined {
  try {
    return parseSyntax(text);
  } catch {
    return undefined;
  }
}

/** Throws a `SyntaxError`. */
export function parseJson(text: string): Json {
  return parseSyntax(text).value;
}

export function commentsIn(text: string): string[] {
  return (text.match(stringOrComment) ?? []).filter((token) => token.startsWith('/'));
}

/** The index in `text` of a diagnostic's place, which counts characters from 1. */
export function offsetAt(text: string, line: number, column: number): number {
  const lines = text.split('\n', Math.max(line, 1));
  const before = [...(lines.pop() ?? '')].slice(0, Math.max(column - 1, 0)).join('');
  return [...lines, before].join('\n').length;
}

let lastParsed: { text: string; root: Syntax | undefined } | undefined;

/** The path of the innermost member or item at a diagnostic's place. */
export function pathAt(text: string, line: number, column: number): JsonPath {
  if (lastParsed?.text !== text) lastParsed = { text, root: tryParseSyntax(text) };
  const offset = offsetAt(text, line, column);
  const path: (string | number)[] = [];
  for (let node = lastParsed.root; node;) {
    const index = node.items.findIndex((item) => item.start <= offset && offset < item.node.end);
    const item = node.items[index];
    if (item) path.push(item.key ?? index);
    node = item?.node;
  }
  return path;
}
