import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { commentsIn, parseJson, parseSyntax, pathAt } from '../../src/json/parse';
import { patchJson } from '../../src/json/patch';
import { printJson } from '../../src/json/print';
import {
  asArray,
  asObject,
  equal,
  getIn,
  isArray,
  type Json,
  type JsonPath,
  members,
  renameKey,
  setIn,
} from '../../src/json/value';
import { expect, root, test } from '../fixture';

function edited(text: string, path: JsonPath, change: (old: Json | undefined) => Json | undefined): string {
  const syntax = parseSyntax(text);
  return patchJson(text, syntax, setIn(syntax.value, path, change(getIn(syntax.value, path))));
}

const sample = `// Top.
{
\t"speed" :  1.50, // Fast.
\t"big": 12345678901234567890.123456789, "2": "\\u0041",
\t"items": [
\t\t// The first.
\t\t{"id": "a", "at": [0, 0]},
\t\t{"id": "b"} /* The last. */
\t]
}
`;

const cases: [
  name: string,
  path: JsonPath,
  change: (old: Json | undefined) => Json | undefined,
  from: string,
  to: string,
][] = [
  ['a changed number', ['items', 0, 'at', 1], () => 7, '[0, 0]', '[0, 7]'],
  ['a new key', ['items', 1, 'x'], () => [1, 2], '{"id": "b"}', '{"id": "b", "x": [1, 2]}'],
  ['a removed first key', ['items', 0, 'id'], () => undefined, '"id": "a", ', ''],
  ['a renamed key', [], (old) => renameKey(asObject(old), 'speed', 'pace'), '"speed"', '"pace"'],
  ['a new last item', ['items', 2], () => ({ id: 'c' }), ' /* The last. */', ', /* The last. */\n\t\t{"id": "c"}'],
  ['a removed item', ['items', 1], () => undefined, ',\n\t\t{"id": "b"} /* The last. */', ''],
  [
    'swapped items',
    ['items'],
    (old) => [...asArray(old)].reverse(),
    '// The first.\n\t\t{"id": "a", "at": [0, 0]},\n\t\t{"id": "b"} /* The last. */',
    '{"id": "b"}, /* The last. */\n\t\t// The first.\n\t\t{"id": "a", "at": [0, 0]}',
  ],
];
for (const [name, path, change, from, to] of cases)
  test(`nothing but ${name} differs`, () => {
    expect(sample).toContain(from);
    expect(edited(sample, path, change)).toBe(sample.replace(from, to));
  });

test('a comment follows an edit of its item, and passes to no other in its place', () => {
  const keepsComment = (item: string, path: JsonPath, value: Json) =>
    commentsIn(edited(`{"in": ${item.replace(/.$/, ' // Why.\n$&')}}`, ['in', ...path], () => value)).length === 1;
  expect(keepsComment('["a.Out -> b.In"]', [0], 'a.Out -> c.In')).toBe(true);
  expect(keepsComment('["a.Out -> b.In"]', [0], 'c.Out -> d.In')).toBe(false);
  expect(keepsComment('[{"id": "a", "type": "Wait"}]', [0], { id: 'b', type: 'Wait' })).toBe(true);
  expect(keepsComment('[{"id": "a", "type": "Wait"}]', [0], { id: 'b', type: 'Log' })).toBe(false);
  expect(keepsComment('{"timeout": 60}', [], { ticks: 60 })).toBe(true);
  expect(keepsComment('{"timeout": 60}', [], { type: 'Chase' })).toBe(false);
});

test('numbers keep their digits when they are copied', () => {
  const text = '[1.0, -0, 1e2, 0.1000000000000000055, 9007199254740993, 0.0000001]';
  expect(printJson(parseJson(text))).toBe(text);
});

test('keys that objects inherit are ordinary keys', () => {
  expect(edited('{"__proto__": {"a": 1}}', ['__proto__', 'constructor', 'b'], () => 2)).toBe(
    '{"__proto__": {"a": 1, "constructor": {"b": 2}}}',
  );
});

test('what the library refuses is refused', () => {
  for (const text of ['', '[1,]', '{"a": 1, "a": 2}', '{1: 2}', '01', '[1] 2', '/* open', '['.repeat(10_000)])
    expect(() => parseJson(text), text.slice(0, 20)).toThrow(SyntaxError);
});

test('a column counts characters', () => {
  expect(pathAt('{"a":\n ["😀😀", 1, 2]}', 2, 9)).toEqual(['a', 1]);
});

test('random edits of real content read back, and invent no comment', () => {
  let seed = 1;
  const below = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
  const folders = ['examples/duel/content', 'examples/gate/content'].map((folder) => join(root, folder));
  const texts = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.json') && name !== 'catalogue.json')
      .map((name) => readFileSync(join(folder, name), 'utf8')),
  );
  const awkward =
    '{ /* a */ "a" /* b */ : [ // c\n 1 // d\n , /* e */ 2, 3 // f\n ], "b": {/* g */}, "c": [ // h\n], "d": [1, /* i\n */ 2] }';
  const stepsOf = (value: Json | undefined) =>
    isArray(value) ? [...value.keys()] : members(asObject(value)).map(([key]) => key);
  for (let round = 0; round < 3000; ++round) {
    const text = (round % 2 === 0 ? [awkward, sample][below(2)] : texts[below(texts.length)]) ?? '';
    const syntax = parseSyntax(text);
    let { value } = syntax;
    for (let edits = 1 + below(3); edits > 0; --edits) {
      const path: (string | number)[] = [];
      for (
        let steps = stepsOf(value);
        steps.length > 0 && (path.length === 0 || below(3) > 0);
        steps = stepsOf(getIn(value, path))
      )
        path.push(steps[below(steps.length)] ?? 0);
      const old = getIn(value, path);
      const grown = isArray(old)
        ? [[...old].reverse(), [{ new: [] }, ...old], [...old, '//']]
        : [{ first: 1, ...asObject(old), last: [{}] }];
      if (path.length > 0) value = setIn(value, path, [undefined, 5, ...grown][below(2 + grown.length)]);
    }
    const written = patchJson(text, syntax, value);
    if (!equal(parseJson(written), value) || commentsIn(written).some((comment) => !text.includes(comment)))
      expect(written, `round ${round}`).toBe(printJson(value));
  }
});
