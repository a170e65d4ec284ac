import { ChevronLeft, ChevronRight } from 'lucide-react';

import { Panel, StateChip } from './controls';
import type { Frame, Owner } from './protocol';

export interface Listing {
  filter: string;
  page: number;
}

interface Props {
  entities: Frame['entities'];
  selected: Owner;
  listing: Listing;
  onListing: (listing: Listing) => void;
  onSelect: (owner: Owner) => void;
}

export function Entities({ entities, selected, listing, onListing, onSelect }: Props) {
  const { total, matching, page, pages, problem } = entities;
  const turn = (by: number) => onListing({ ...listing, page: page + by });
  const tools = (
    <>
      <small>
        {matching !== total && `${matching.toLocaleString('en')} of `}
        {total.toLocaleString('en')}
        {pages > 1 && `, page ${page + 1}`}
      </small>
      {pages > 1 && (
        <>
          <button className="icon" aria-label="Previous page" disabled={page === 0} onClick={() => turn(-1)}>
            <ChevronLeft />
          </button>
          <button className="icon" aria-label="Next page" disabled={page === pages - 1} onClick={() => turn(1)}>
            <ChevronRight />
          </button>
        </>
      )}
    </>
  );
  return (
    <Panel title="Entities" className="debug-entities" tools={tools}>
      <input
        type="search"
        aria-label="Find entities"
        aria-invalid={problem !== ''}
        placeholder="Name, state, component or condition"
        spellCheck={false}
        value={listing.filter}
        onChange={(event) => onListing({ filter: event.target.value, page: 0 })}
      />
      {problem && <p className="hint error-text">{problem}</p>}
      <div className="debug-scroll" key={page}>
        {[entities.world, ...entities.rows].map((row) => (
          <button
            key={row.id}
            className="row"
            aria-current={row.id === selected}
            data-differs={row.differs}
            onClick={() => onSelect(row.id)}
          >
            <code>{row.id === 'world' ? '' : row.id}</code>
            <span>{row.name}</span>
            {row.state && <StateChip name={row.state} />}
          </button>
        ))}
      </div>
    </Panel>
  );
}
