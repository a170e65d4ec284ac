import { type Pair, pairItems, pairMembers } from './pairing';
import type { Item, Syntax } from './parse';
import { printJson, printLaidOut } from './print';
import { equal, isArray, isObject, type Json } from './value';

/** The blanks and comments that go wherever an item goes. */
interface Trivia {
  /** From the end of the line before, or from the comma if the item shares its line. */
  lead: string;
  beforeComma: string;
  /** Comments on the rest of its line. */
  trail: string;
}

const restOfLine = /^(?:[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/).)*\*\/))*[ \t]*(?=\n)/;
const hasComment = (trivia: string) => trivia.includes('/');

/** Writes a changed value into the text of the old one. */
class Patcher {
  /** One level of the file's indentation. */
  private readonly unit: string;

  constructor(private readonly text: string) {
    this.unit = /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? '  ';
  }

  value(old: Syntax, value: Json, depth: number): string {
    if (equal(old.value, value)) return this.text.slice(old.start, old.end);
    const inside = this.text.slice(old.start + 1, old.end - 1);
    if (old.items.length > 0 || hasComment(inside)) {
      if (isObject(old.value) && isObject(value))
        return this.container(old, pairMembers(old.items, value, this.commented(old)), depth);
      if (isArray(old.value) && isArray(value))
        return this.container(old, pairItems(old.items, value, this.commented(old)), depth);
    }
    return printLaidOut(value, depth, this.indentAt(old.start), this.unit);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', offset - 1) + 1, offset))?.[0] ?? '';
  }

  /** Shares out all that stands between a container's items. */
  private split(node: Syntax): { opening: string; trivia: Map<Item, Trivia>; closing: string } {
    const gapAfter = (from: number, index: number): [string, string] => {
      const gap = this.text.slice(from, node.items[index + 1]?.start ?? node.end - 1);
      const head = restOfLine.exec(gap)?.[0] ?? '';
      return [head, gap.slice(head.length)];
    };
    const [opening, first] = gapAfter(node.start + 1, -1);
    let lead = first;
    const trivia = new Map<Item, Trivia>();
    node.items.forEach((item, index) => {
      const [trail, next] = gapAfter(item.comma === undefined ? item.node.end : item.comma + 1, index);
      trivia.set(item, { lead, beforeComma: this.text.slice(item.node.end, item.comma ?? item.node.end), trail });
      lead = next;
    });
    return { opening, trivia, closing: lead };
  }

  private commented(node: Syntax): Set<Item> {
    const all = [...this.split(node).trivia].filter(([, own]) => hasComment(own.lead + own.beforeComma + own.trail));
    return new Set(all.map(([item]) => item));
  }

  private container(node: Syntax, pairs: readonly Pair[], depth: number): string {
    const { opening, trivia, closing } = this.split(node);
    const [open, close] = isArray(node.value) ? ['[', ']'] : ['{', '}'];
    if (pairs.length === 0 && !hasComment(opening + closing)) return open + close;

    const leads = [...trivia.values()].map(
      ({ lead }) => /\n[ \t]*(?=[^\n]*$)/.exec(lead)?.[0] ?? /^[ \t]*/.exec(lead)?.[0] ?? '',
    );
    const ownLine = `\n${this.indentAt(node.start)}${this.unit}`;
    const firstLead = leads[0] ?? ownLine;
    const laterLead = leads.length > 1 ? (leads.at(-1) ?? '') : firstLead || ' ';
    const freshLine = leads.findLast((lead) => lead.startsWith('\n')) ?? ownLine;

    let written = open + opening;
    let lineMustEnd = hasComment(opening);
    pairs.forEach((pair, index) => {
      const own = pair.old && trivia.get(pair.old);
      const keepsPlace = (index === 0) === (pair.old === node.items[0]);
      let lead = own && (keepsPlace || hasComment(own.lead)) ? own.lead : index === 0 ? firstLead : laterLead;
      if (
        !lead.startsWith('\n') &&
        (lineMustEnd || (index > 0 && !keepsPlace && firstLead !== laterLead && laterLead.startsWith('\n')))
      )
        lead = freshLine + lead.trimStart();
      const isLast = index === pairs.length - 1;
      written += lead + this.item(pair, depth + 1, lead);
      written += (isLast && !hasComment(own?.beforeComma ?? '') ? '' : (own?.beforeComma ?? '')) + (isLast ? '' : ',');
      written += own?.trail ?? '';
      lineMustEnd = (own?.trail ?? '') !== '';
    });
    const ending = lineMustEnd && !closing.startsWith('\n') ? `\n${this.indentAt(node.start)}` : '';
    return written + ending + closing + close;
  }

  private item({ key, value, old }: Pair, depth: number, lead: string): string {
    const name = key === undefined ? '' : JSON.stringify(key);
    if (old) {
      const written = key === old.key ? this.text.slice(old.start, old.keyEnd) : name;
      return written + this.text.slice(old.keyEnd, old.node.start) + this.value(old.node, value, depth);
    }
    const body = lead.startsWith('\n') ? printLaidOut(value, depth, lead.slice(1), this.unit) : printJson(value);
    return key === undefined ? body : `${name}: ${body}`;
  }
}

/** `text`, whose syntax is `root`, changed no more than it must be to hold `value`. */
export function patchJson(text: string, root: Syntax, value: Json): string {
  return text.slice(0, root.start) + new Patcher(text).value(root, value, 0) + text.slice(root.end);
}
