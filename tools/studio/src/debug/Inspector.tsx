import { ChevronDown, ChevronRight, CircleDot, RedoDot, UndoDot } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

import { Panel } from './controls';
import { brief, joined, ownerPath } from './names';
import type { Field, Fields, Frame, Owner, Stop } from './protocol';
import type { Direction } from './useCursor';

interface Props {
  selected: Frame['selected'];
  /** The names of a dump's two states, which then get a column each. */
  sides?: readonly string[];
  onSelect: (owner: Owner) => void;
  /** Without them, as in a dump, there is no time to move through. */
  onFind?: (direction: Direction, stop: Stop) => void;
  onBreak?: (stop: Stop) => void;
}

/** The library's parts have much that a game's designer rarely needs. */
const isLibrarys = (name: string) => /^(reprise\.(?!Graphs$)|\()/.test(name);

const shortName = (name: string) => name.replace(/^reprise\.|\.graph\.json/g, '');

export function Inspector({ selected, sides, onSelect, onFind, onBreak }: Props) {
  // By the path within an entity, so that it holds for the next one too.
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const table = useRef<HTMLTableElement>(null);
  useEffect(() => {
    table.current?.querySelector('[data-differs="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [selected.id]);

  const valueOf = (field: Field, text: string | null, isOpen: boolean) => {
    if (text === null) return <i>absent</i>;
    if (isOpen) return text.slice(0, Math.max(text.search(/[{[]/), 0));
    if (text === '') return <i>empty</i>;
    if (!field.isEntity || text === 'null') return sides ? text : brief(text, field.other);
    return (
      <button className="debug-link" onClick={() => onSelect(text)}>
        {text}
      </button>
    );
  };

  const rowsOf = (fields: Fields, parent: string, depth: number): ReactNode[] =>
    fields.flatMap((field) => {
      const indent = { paddingLeft: 4 + depth * 12 };
      if ('omitted' in field)
        return (
          <tr key={`${parent} omitted`}>
            <td colSpan={3} className="hint" style={indent}>
              and {field.omitted.toLocaleString('en')} more
            </td>
          </tr>
        );
      const path = joined(parent, field.name);
      const isBranch = field.children.length > 0;
      const opensByItself =
        (field.differs && (sides !== undefined || !isLibrarys(path))) ||
        (!sides && (depth === 0 ? !isLibrarys(path) : parent === 'reprise.Graphs'));
      const isOpen = isBranch && (opened.get(path) ?? opensByItself);
      const stop = { condition: `${joined(ownerPath(selected.id), path)} changes` };
      const action = (label: string, title: string, icon: ReactNode, act: () => void) => (
        <button className="icon" aria-label={`${label} ${path}`} title={title} onClick={act}>
          {icon}
        </button>
      );
      const row = (
        <tr
          key={path}
          data-path={path}
          data-top={depth === 0}
          data-differs={field.differs && !isOpen}
          data-changed={field.changed && !isOpen}
        >
          <th scope="row" style={indent} title={path}>
            {isBranch ? (
              <button aria-expanded={isOpen} onClick={() => setOpened(new Map(opened).set(path, !isOpen))}>
                {isOpen ? <ChevronDown /> : <ChevronRight />}
                <span>{shortName(field.name)}</span>
              </button>
            ) : (
              <span>{shortName(field.name)}</span>
            )}
          </th>
          {sides && <td title={field.other ?? undefined}>{valueOf(field, field.other, isOpen)}</td>}
          <td title={field.text ?? undefined}>
            {!sides && field.differs && !isBranch && (
              <del title="Before the edit">{brief(field.other ?? 'absent', field.text)}</del>
            )}
            <span className="debug-value">{valueOf(field, field.text, isOpen)}</span>
            {onFind && onBreak && (
              <span className="debug-field-actions">
                {action('Last change of', 'Jump to where it last changed', <UndoDot />, () => onFind(-1, stop))}
                {action('Next change of', 'Jump to where it next changes', <RedoDot />, () => onFind(1, stop))}
                {action('Break on', 'Break when it changes', <CircleDot />, () => onBreak(stop))}
              </span>
            )}
          </td>
        </tr>
      );
      return [row, ...(isOpen ? rowsOf(field.children, path, depth + 1) : [])];
    });

  const ownFirst = [...selected.fields].sort((first, second) => {
    const rank = (field: Fields[number]) => Number('omitted' in field || isLibrarys(field.name));
    return rank(first) - rank(second);
  });
  const title = (
    <small className="debug-nowrap">
      {selected.name} {ownerPath(selected.id)}
    </small>
  );
  return (
    <Panel title="Fields" className="debug-fields" tools={title}>
      {!selected.exists && !sides && <p className="hint">Entity {selected.id} does not exist on this tick.</p>}
      <table ref={table}>
        {sides && (
          <thead>
            <tr>
              <td />
              {sides.map((side, index) => (
                <th key={index}>{side}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>{rowsOf(ownFirst, '', 0)}</tbody>
      </table>
    </Panel>
  );
}
