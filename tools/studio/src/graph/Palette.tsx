import { Search } from 'lucide-react';
import { Fragment, useEffect, useId, useRef, useState, type KeyboardEvent } from 'react';
import { searchPalette, type PaletteItem } from './model/catalogue';
import type { Point } from './model/graph';
import { NodeIcon } from './NodeIcon';

interface PaletteProps {
  readonly items: readonly PaletteItem[];
  /** In the window. */
  readonly point: Point;
  /** Says what the new node will be linked to. */
  readonly note: string | undefined;
  readonly onPick: (type: string) => void;
  readonly onClose: () => void;
}

const size = { width: 340, height: 400 };

export function Palette({ items, point, note, onPick, onClose }: PaletteProps) {
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const found = searchPalette(items, query);
  const chosen = found[index];
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'ArrowDown') setIndex((index + 1) % (found.length || 1));
    else if (event.key === 'ArrowUp') setIndex((index + found.length - 1) % (found.length || 1));
    else if (event.key === 'Enter' && chosen !== undefined) onPick(chosen.name);
    else if (event.key === 'Escape' || event.key === 'Tab') onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const left = Math.max(8, Math.min(point.x, window.innerWidth - size.width - 8));
  const top = Math.max(8, Math.min(point.y, window.innerHeight - size.height - 8));
  return (
    <div className="graph-palette" role="dialog" aria-label="Add a node" style={{ left, top, ...size }}>
      <label>
        <Search size={15} />
        <input
          autoFocus
          role="combobox"
          aria-label="Search nodes"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={`${id}-${index}`}
          placeholder="Search nodes"
          spellCheck={false}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setIndex(0);
          }}
          onKeyDown={onKeyDown}
          onBlur={onClose}
        />
        {note !== undefined && <small>{note}</small>}
      </label>
      <div ref={list} id={id} role="listbox" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
        {found.map((item, at) => (
          <Fragment key={item.name}>
            {query.trim() === '' && item.group !== found[at - 1]?.group && <h4>{item.group}</h4>}
            <div
              id={`${id}-${at}`}
              role="option"
              aria-label={item.name}
              aria-selected={at === index}
              onMouseMove={() => setIndex(at)}
              onClick={() => onPick(item.name)}
            >
              <NodeIcon type={item.name} kind={item.type.kind} />
              <b>{item.name}</b>
              <small>{item.type.kind}</small>
            </div>
          </Fragment>
        ))}
      </div>
      <p>{chosen?.type.help ?? 'No node fits this search.'}</p>
    </div>
  );
}
