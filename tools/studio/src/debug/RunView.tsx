import { LoaderCircle } from 'lucide-react';
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import { Actors, Log, Pads } from './Activity';
import { Breakpoints, useBreakpoints } from './Breakpoints';
import { Differences, Outcome, Warnings } from './Differences';
import { Entities } from './Entities';
import { GraphPanel } from './GraphPanel';
import { Inputs } from './Inputs';
import { Inspector } from './Inspector';
import type { Owner, Subject } from './protocol';
import { Stage } from './Stage';
import { type Stretch, stretchAround, Timeline } from './Timeline';
import { Transport } from './Transport';
import { useCursor } from './useCursor';
import { useInspection } from './useInspection';
import type { Run } from './useRun';

interface Props {
  run: Run;
  active: boolean;
  /** Goes at the end of the toolbar. */
  tools: ReactNode;
  onOpen: (subject: Subject) => Promise<void>;
  onAcceptEdit: () => void;
}

/** So that Space still plays after a click, rather than pressing that button again. */
function dropFocus(event: MouseEvent): void {
  const isByPointer = event.detail > 0;
  if (isByPointer && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
}

/** A run with ticks to move through: a replay, a bots' match, or a graph alone. */
export function RunView({ run, active, tools, onOpen, onAcceptEdit }: Props) {
  const { status, subject } = run;
  const [selected, select] = useState<Owner>();
  const breakpoints = useBreakpoints();
  const cursor = useCursor(run, breakpoints.stops, active, select);

  const [kept, setStretch] = useState<Stretch>({ from: status.first, length: 240 });
  const stretch = stretchAround(kept, cursor.tick, status);
  if (stretch.from !== kept.from) setStretch(stretch);

  const inspection = useInspection(run, { tick: cursor.tick, stretch, selected, onSelect: select });
  const { frame, error } = inspection;

  const parting = status.comparison?.tick ?? null;
  const showParting = () => {
    if (parting === null) return;
    cursor.go(parting);
    const change = status.comparison?.changes[0];
    if (change && change.path !== '(log)') select(change.owner);
  };
  const shownRevision = useRef(0);
  useEffect(() => {
    if (parting === null || shownRevision.current === status.revision) return;
    shownRevision.current = status.revision;
    showParting();
  });
  useEffect(() => void (shownRevision.current = 0), [run.session]);

  const initialGraph = subject.kind === 'graph' ? subject.paths[0] : status.graphs[0];
  const note = error ? { text: error.message, isError: true } : cursor.note;

  return (
    <div
      className="debug"
      onClick={dropFocus}
      data-tick={frame?.tick}
      aria-busy={inspection.pending || cursor.searching}
    >
      <header className="debug-toolbar">
        <Transport cursor={cursor} status={status} hasStops={breakpoints.stops.length > 0} active={active} />
        {!status.finished && <LoaderCircle className="debug-spinning" aria-label="Simulating" />}
        {cursor.searching && <button onClick={cursor.halt}>Stop searching</button>}
        <p className="debug-note" role="status" aria-label="Note" data-error={note?.isError} title={note?.text}>
          {note?.text ?? <span>{frame?.summary}</span>}
        </p>
        {tools}
      </header>
      <Warnings status={status} />
      <Outcome status={status} onShow={showParting} onAccept={onAcceptEdit} />
      {frame && (
        <div className="debug-columns">
          <div className="debug-column">
            {subject.kind === 'graph' && (
              <Inputs
                trial={subject}
                tick={cursor.tick}
                variables={frame.graphs.find((one) => one.graph === initialGraph && !one.ended)?.variables ?? null}
                onTrial={onOpen}
                onGo={cursor.go}
              />
            )}
            {status.comparison && <Differences frame={frame} onSelect={select} />}
            {frame.actors.length > 0 && <Actors actors={frame.actors} onSelect={select} />}
            {frame.pads.length > 0 && <Pads pads={frame.pads} />}
            <Log log={frame.log} tick={frame.tick} onGo={cursor.go} />
          </div>
          <div className="debug-column">
            {frame.stage && (
              <Stage
                title="Stage"
                shapes={frame.stage.shapes}
                ghosts={frame.stage.others}
                omitted={frame.stage.omitted}
                selected={frame.selected.id}
                camera={inspection.camera}
                onCamera={inspection.setCamera}
                onSelect={select}
              />
            )}
            {initialGraph !== undefined && (
              <GraphPanel
                graphs={subject.kind === 'graph' ? [] : status.graphs}
                instances={frame.graphs}
                initial={initialGraph}
                stops={breakpoints.stops}
                onToggle={breakpoints.toggle}
              />
            )}
            {!frame.stage && initialGraph === undefined && (
              <p className="empty-state">To see the world here, give the game’s Program a debug_shapes hook.</p>
            )}
          </div>
          <div className="debug-column">
            <Entities
              entities={frame.entities}
              selected={frame.selected.id}
              listing={inspection.listing}
              onListing={inspection.setListing}
              onSelect={select}
            />
            <Inspector selected={frame.selected} onSelect={select} onFind={cursor.find} onBreak={breakpoints.add} />
            <Breakpoints session={run.session} breakpoints={breakpoints} />
          </div>
        </div>
      )}
      <Timeline
        cursor={cursor}
        status={status}
        lanes={frame?.lanes ?? []}
        stretch={stretch}
        onStretch={setStretch}
        onSelect={select}
      />
    </div>
  );
}
