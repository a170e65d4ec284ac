import type { Owner, Stop } from './protocol';

/** `uppercut` for `specials/uppercut.graph.json`. */
export const graphTitle = (path: string): string => path.replace(/^.*\/|\.graph\.json$/g, '');

export const stopText = (stop: Stop): string =>
  'condition' in stop ? stop.condition : `${graphTitle(stop.graph)} › ${stop.node}`;

/** One more step of a path, as conditions spell it. */
export const joined = (path: string, name: string): string =>
  path === '' || name.startsWith('[') ? path + name : `${path}.${name}`;

export const ownerPath = (owner: Owner): string => (owner === 'world' ? '' : owner);

export const counted = (count: number, word: string): string =>
  `${count.toLocaleString('en')} ${word}${count === 1 ? '' : 's'}`;

/** A hue that a name keeps everywhere. */
export function hueOf(name: string): number {
  let hash = 7;
  for (const letter of name) hash = (hash * 131 + (letter.codePointAt(0) ?? 0)) % 9973;
  return (hash * 47) % 360;
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** With long fractions rounded, unless it would then read the same as an `other` that differs. */
export function brief(text: string, other: string | null = null): string {
  const round = (whole: string) =>
    whole.replace(/\d+\.\d{5,}/g, (number) => (+number < 0.001 ? number : String(+(+number).toFixed(4))));
  return other !== null && other !== text && round(other) === round(text) ? text : round(text);
}
