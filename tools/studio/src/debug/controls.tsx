import { ChevronDown, ChevronRight } from 'lucide-react';
import { type CSSProperties, type ReactNode, useState } from 'react';

import { clamp, hueOf } from './names';

interface BoxProps {
  label: string;
  value: string;
  numeric?: boolean;
  onChange: (text: string) => void;
}

/** Shows a value that changes by itself, and takes another on Enter. */
export function CommitBox({ label, value, numeric, onChange }: BoxProps) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    if (draft !== undefined) onChange(draft);
    setDraft(undefined);
  };
  return (
    <input
      aria-label={label}
      className={numeric ? 'debug-number' : undefined}
      inputMode={numeric ? 'numeric' : undefined}
      spellCheck={false}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setDraft(undefined);
      }}
    />
  );
}

export function NumberBox(props: {
  label: string;
  value: number | undefined;
  least: number;
  most: number;
  onChange: (value: number) => void;
}) {
  const onChange = (text: string) => {
    if (/^\s*-?\d+\s*$/.test(text)) props.onChange(clamp(Number(text), props.least, props.most));
  };
  return (
    <label className="debug-labelled">
      {props.label}
      <CommitBox label={props.label} value={String(props.value ?? '')} numeric onChange={onChange} />
    </label>
  );
}

/** A click on its title folds it, which leaves its room to the others. */
export function Panel(props: { title: string; className?: string; tools?: ReactNode; children: ReactNode }) {
  const [isOpen, setOpen] = useState(true);
  return (
    <section className={`debug-panel ${props.className ?? ''}`} aria-label={props.title} data-open={isOpen}>
      <header>
        <h3>
          <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? <ChevronDown /> : <ChevronRight />}
            {props.title}
          </button>
        </h3>
        {isOpen && props.tools}
      </header>
      <div className="debug-panel-body" hidden={!isOpen}>
        {props.children}
      </div>
    </section>
  );
}

export const hueStyle = (name: string) => ({ '--hue': hueOf(name) }) as CSSProperties;

export function StateChip({ name }: { name: string }) {
  return (
    <span className="debug-state" style={hueStyle(name)}>
      {name}
    </span>
  );
}
