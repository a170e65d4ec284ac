import { createContext } from 'react';
import { lookUp } from '../model/catalogue';
import type { Wiring } from '../model/wiring';
import { fieldsOf, follow } from './forms';

export interface Completion {
  /** What it adds to the field in place of `typed`. */
  readonly text: string;
  readonly typed: string;
  readonly note: string;
}

/** The graph whose names expressions may use. */
export const CompletionSource = createContext<Wiring | undefined>(undefined);

const mostShown = 6;

function namesAfter(dotted: readonly string[], { graph, context }: Wiring): (readonly [string, string])[] {
  const { catalogue, functions = {} } = context.catalogue;
  const [head, component, ...path] = dotted;
  if (head === undefined)
    return [
      ...graph.variables.map(({ name, type }) => [name, type] as const),
      ['self', 'entity'],
      ...Object.entries(functions).map(([name, { help }]) => [`${name}(`, help] as const),
    ];
  if (head !== 'self' && !graph.variables.some(({ name, type }) => name === head && type === 'entity')) return [];
  const components = { fields: lookUp(catalogue, 'components') ?? {} };
  const shape = component === undefined ? components : follow(components, [component, ...path].join('.'));
  return Object.entries(fieldsOf(shape) ?? {}).map(([name, part]) => [name, typeof part === 'string' ? part : '']);
}

/** Names that the word at the end of `before` may be the start of. Whether the result is valid, the compiler says. */
export function completions(before: string, wiring: Wiring): Completion[] {
  const isInText = before.split("'").length % 2 === 0;
  const word = /[\w.]*$/.exec(before)?.[0] ?? '';
  if (isInText || word === '') return [];
  const dotted = word.split('.');
  const typed = dotted.pop() ?? '';
  const names = namesAfter(dotted, wiring).filter(([name]) => name.toLowerCase().startsWith(typed.toLowerCase()));
  if (names.some(([name]) => name === typed)) return [];
  return names.slice(0, mostShown).map(([text, note]) => ({ text, typed, note }));
}
