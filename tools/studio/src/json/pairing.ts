import type { Item } from './parse';
import { printJson } from './print';
import { asArray, equal, isObject, type Json, type JsonObject, member, members } from './value';

/** An item of the new value, and the old one whose text it takes over, if any. */
export interface Pair {
  key?: string;
  value: Json;
  old?: Item;
}

/** Whether the new item can be an edit of the old, rather than another that took its place. */
function isAlike({ key, value }: Pair, { node: { value: old } }: Item): boolean {
  if (key !== undefined) return equal(value, old);
  if (isObject(value) && isObject(old))
    return members(old).length <= 1 || members(old).some(([name, part]) => equal(part, member(value, name)));
  if (typeof value !== 'string' || typeof old !== 'string' || !old.includes('->')) return true;
  const endsOf = (link: string) => link.split('->').map((end) => end.trim());
  return endsOf(old).some((end, index) => end === endsOf(value)[index]);
}

/**
 * Gives each pair that lacks one the unused old item in its place: that is an edit, or a renamed key. A comment must not
 * pass to a stranger unnoticed, so those that have one go only to their like.
 */
function pairByPlace(pairs: Pair[], olds: readonly Item[], commented: ReadonlySet<Item>): Pair[] {
  const used = new Set(pairs.map((pair) => pair.old));
  const places = new Map(olds.map((old, index) => [old, index]));
  let next = 0;
  for (const pair of pairs) {
    const old = olds[next];
    if (!pair.old && old && !used.has(old) && (!commented.has(old) || isAlike(pair, old))) used.add((pair.old = old));
    if (pair.old) next = (places.get(pair.old) ?? 0) + 1;
  }
  return pairs;
}

/** Keys that stay keep the file's order, and a new key follows the one that it follows in `value`. */
export function pairMembers(olds: readonly Item[], value: JsonObject, commented: ReadonlySet<Item>): Pair[] {
  const byKey = new Map(olds.map((old) => [old.key, old]));
  let leader: Item | undefined;
  const ranked = members(value).map(([key, item]) => {
    const old = byKey.get(key);
    // JavaScript lists keys such as "2" first, wherever they were.
    if (old && !/^\d+$/.test(key)) leader = old;
    return { pair: { key, value: item, old }, rank: (old ?? leader)?.start ?? -1 };
  });
  return pairByPlace(
    ranked.sort((a, b) => a.rank - b.rank).map(({ pair }) => pair),
    olds,
    commented,
  );
}

function identityOf(value: Json): string | undefined {
  const name = isObject(value) ? (member(value, 'id') ?? member(value, 'name')) : undefined;
  return name === undefined ? undefined : printJson(name);
}

/** An item is the old one that equals it, wherever that was; or else the one of its `id` or `name`. */
export function pairItems(olds: readonly Item[], value: Json, commented: ReadonlySet<Item>): Pair[] {
  const pairs: Pair[] = asArray(value).map((item) => ({ value: item }));
  const unused = new Set(olds);
  const take = (pair: Pair, old: Item | undefined) => {
    if (old && unused.delete(old)) pair.old = old;
  };
  const takeIfEqual = (pair: Pair, old: Item | undefined) => {
    if (!pair.old && equal(pair.value, old?.node.value)) take(pair, old);
  };
  // Repeated items, such as those of [0, 0], would otherwise swap their texts.
  if (pairs.length === olds.length) pairs.forEach((pair, index) => takeIfEqual(pair, olds[index]));
  for (const signOf of [printJson, identityOf]) {
    const waiting = new Map<string | undefined, Item[]>();
    for (const old of unused) {
      const sign = signOf(old.node.value);
      if (sign !== undefined) waiting.set(sign, [...(waiting.get(sign) ?? []), old]);
    }
    for (const pair of pairs) if (!pair.old && waiting.size > 0) take(pair, waiting.get(signOf(pair.value))?.shift());
  }
  return pairByPlace(pairs, olds, commented);
}
