import type { JsonObject } from '../json/value';

/**
 * A variable or a state with a new name. If the file on disk has its old name, then saves may hold that, so it gets a
 * `was`. That goes again when the item has its first name back.
 */
export function withName(item: JsonObject, name: string, isOnDisk: boolean): JsonObject {
  const first = item.was ?? (isOnDisk ? item.name : undefined);
  const members = Object.entries(item).filter(([key]) => key !== 'was');
  const naming = Object.entries(first === undefined || first === name ? { name } : { name, was: first });
  const renamed = members.flatMap((member) => (member[0] === 'name' ? naming : [member]));
  return Object.fromEntries('name' in item ? renamed : [...naming, ...members]);
}
