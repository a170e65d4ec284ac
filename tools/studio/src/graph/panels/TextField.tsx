import { useContext, useId, useRef, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { parseJson } from '../../json/parse';
import { equal, type Json } from '../../json/value';
import { CompletionSource, completions, type Completion } from './completion';
import { shownText, type FieldProps } from './fields';

/** A file holds a number, a bool or a vector as itself, and any other expression as a string. */
function expressionValue(text: string): Json {
  if (!/^(-?\d|true$|false$|\[)/.test(text.trim()) || text.includes('/')) return text;
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

/** The word or sign at a column, between what comes before and after it. */
function splitAt(text: string, column: number): [string, string, string] {
  const before = Array.from(text)
    .slice(0, column - 1)
    .join('');
  const rest = text.slice(before.length);
  const marked = /^(\w+|.)/su.exec(rest)?.[0] ?? '';
  return [before, marked, rest.slice(marked.length)];
}

interface TextProps extends FieldProps {
  readonly column?: number | undefined;
  /** Whether it is prose rather than an expression. */
  readonly plain?: boolean;
}

/** Grows with its text, underlines the column of an error, and offers names as they are typed. */
export function TextField({ label, hint, value, invalid, column, plain = false, onChange }: TextProps) {
  const valueOf = plain ? (text: string) => text : expressionValue;
  // `[1,2]` and `[1, 2]` are one value, and the text must not change under the caret.
  const [typed, setTyped] = useState('');
  const text = equal(valueOf(typed), value ?? '') ? typed : shownText(value);
  const [before, marked, after] = column !== undefined && typeof value === 'string' ? splitAt(text, column) : [text];

  const wiring = useContext(CompletionSource);
  const area = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [offers, setOffers] = useState<readonly Completion[]>([]);
  const [chosen, setChosen] = useState(0);
  const type = (next: string, caret?: number) => {
    setTyped(next);
    onChange(valueOf(next));
    setOffers(caret === undefined || plain || wiring === undefined ? [] : completions(next.slice(0, caret), wiring));
    setChosen(0);
  };
  const accept = (offer: Completion) => {
    const caret = area.current?.selectionStart ?? 0;
    const start = text.slice(0, caret - offer.typed.length) + offer.text;
    flushSync(() => type(start + text.slice(caret)));
    area.current?.setSelectionRange(start.length, start.length);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey } = event;
    const offer = offers[chosen];
    if (key === 'Enter' && !shiftKey) event.preventDefault();
    if (offer === undefined) return;
    if (key === 'Tab' && !shiftKey) accept(offer);
    else if (key === 'ArrowDown') setChosen((chosen + 1) % offers.length);
    else if (key === 'ArrowUp') setChosen((chosen + offers.length - 1) % offers.length);
    else return setOffers([]);
    event.preventDefault();
  };
  return (
    <div className={`graph-text${plain ? '' : ' code'}`}>
      <div aria-hidden>
        {before}
        {marked !== undefined && <mark>{marked || '\u00a0'}</mark>}
        {after}{' '}
      </div>
      <textarea
        ref={area}
        rows={1}
        aria-label={label}
        aria-invalid={invalid}
        placeholder={hint}
        spellCheck={plain}
        value={text}
        aria-activedescendant={offers.length > 0 ? `${listId}-${chosen}` : undefined}
        onChange={({ target }) => type(target.value, target.selectionStart)}
        onKeyDown={onKeyDown}
        onMouseDown={() => setOffers([])}
        onBlur={() => setOffers([])}
      />
      {offers.length > 0 && (
        <ul role="listbox" aria-label="Completions" onMouseDown={(event) => event.preventDefault()}>
          {offers.map((offer, index) => (
            <li
              key={index}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === chosen}
              onClick={() => accept(offer)}
            >
              {offer.text}
              <small>{offer.note}</small>
              {index === chosen && <kbd>Tab</kbd>}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
