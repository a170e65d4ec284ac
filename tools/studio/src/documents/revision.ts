import { commentsIn, type Syntax, tryParseSyntax } from '../json/parse';
import { patchJson } from '../json/patch';
import { printLaidOut } from '../json/print';
import { asObject, isObject, type JsonObject } from '../json/value';

/** One immutable state of a file: a text that was read or typed, and the value that editors have made of it since. */
export class Revision {
  private written?: string;

  private constructor(
    private readonly base: string,
    private readonly syntax: Syntax | undefined,
    readonly value: JsonObject,
    private readonly isEdited: boolean,
    /** Lost before the text was last typed. */
    private readonly lostEarlier: readonly string[] = [],
  ) {}

  /** `blank` is the value of a text that has nothing but white space. */
  static of(text: string, blank: JsonObject = {}, lostEarlier: readonly string[] = []): Revision {
    const syntax = tryParseSyntax(text);
    return new Revision(text, syntax, text.trim() === '' ? blank : asObject(syntax?.value), false, lostEarlier);
  }

  /** Precondition: it is not broken. */
  with(value: JsonObject): Revision {
    return new Revision(this.base, this.syntax, value, true, this.lostEarlier);
  }

  /** The same, with its text as the one that later edits keep. */
  settled(): Revision {
    return new Revision(this.text, tryParseSyntax(this.text), this.value, false);
  }

  /** Whether the text is no JSON object, so that only the text can be edited. */
  get broken(): boolean {
    return !isObject(this.syntax?.value) && this.base.trim() !== '';
  }

  get text(): string {
    if (!this.isEdited) return this.base;
    this.written ??= this.syntax
      ? patchJson(this.base, this.syntax, this.value)
      : `${printLaidOut(this.value, 0, '', '  ')}\n`;
    return this.written;
  }

  /** The comments of the text that went with what editors removed or moved. */
  get lostComments(): string[] {
    const kept = commentsIn(this.text);
    return [...this.lostEarlier, ...commentsIn(this.base)].filter((comment) => {
      const index = kept.indexOf(comment);
      if (index >= 0) kept.splice(index, 1);
      return index < 0;
    });
  }
}
