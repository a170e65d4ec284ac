import { type ReactNode, useState } from 'react';

import { Differences, Warnings } from './Differences';
import { Entities } from './Entities';
import { Inspector } from './Inspector';
import type { Owner } from './protocol';
import { Stage } from './Stage';
import { useInspection } from './useInspection';
import type { Run } from './useRun';

/** `host` for `desync-77-1a2b3c4d-host.save`; any other file keeps its name. */
const sideName = (path: string) => /-(host|guest)\.save$/.exec(path)?.[1] ?? path.replace(/^.*[/\\]/, '');

/** The two states of a desync, side by side. */
export function DumpView({ run, tools }: { run: Run; tools: ReactNode }) {
  const { status } = run;
  const [selected, select] = useState<Owner>();
  const stretch = { from: status.first, length: 1 };
  const inspection = useInspection(run, { tick: status.first, stretch, selected, onSelect: select });
  const { frame, error } = inspection;

  const [first = '', second = ''] = status.files;
  const sides = sideName(first) === sideName(second) ? [first, second] : [sideName(first), sideName(second)];
  const ticks = [...new Set([status.comparison?.otherTick, status.first])].join(' and ');
  const marked = new Set(frame?.changes.map((change) => change.owner));

  return (
    <div className="debug debug-dump" aria-busy={inspection.pending}>
      <header className="debug-toolbar">
        <h2>
          {sides.join(' against ')}, at tick {ticks}
        </h2>
        <p className="debug-note" role="status" data-error={error !== undefined}>
          {error?.message ?? (frame?.changes.length === 0 && 'The two states are equal.')}
        </p>
        {tools}
      </header>
      <Warnings status={status} />
      {frame && (
        <div className="debug-columns">
          <div className="debug-column">
            <Differences frame={frame} onSelect={select} />
            <Entities
              entities={frame.entities}
              selected={frame.selected.id}
              listing={inspection.listing}
              onListing={inspection.setListing}
              onSelect={select}
            />
          </div>
          <div className="debug-column">
            {frame.stage && (
              <div className="debug-pair">
                {[frame.stage.others, frame.stage.shapes].map((shapes, side) => (
                  <Stage
                    key={side}
                    title={sides[side] ?? ''}
                    shapes={shapes}
                    omitted={frame.stage?.omitted ?? 0}
                    selected={frame.selected.id}
                    marked={marked}
                    camera={inspection.camera}
                    onCamera={inspection.setCamera}
                    onSelect={select}
                  />
                ))}
              </div>
            )}
            <Inspector selected={frame.selected} sides={sides} onSelect={select} />
          </div>
        </div>
      )}
    </div>
  );
}
