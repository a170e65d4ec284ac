import { Pencil } from 'lucide-react';
import { useMemo, useState } from 'react';

import { GraphView } from '../graph/GraphView';
import { openFile } from '../shell/workspace';
import { Panel } from './controls';
import { brief, graphTitle } from './names';
import type { Instance, Stop } from './protocol';
import { useSize } from './useSize';

interface Props {
  graphs: readonly string[];
  instances: readonly Instance[];
  /** Shown until another runs. */
  initial: string;
  stops: readonly Stop[];
  onToggle: (stop: Stop) => void;
}

/** Keeps its identity while its members stay, so that the canvas need not draw on every tick. */
function useSet(members: readonly string[]): ReadonlySet<string> {
  const key = JSON.stringify(members);
  return useMemo(() => new Set(JSON.parse(key) as string[]), [key]);
}

export function GraphPanel({ graphs, instances, initial, stops, onToggle }: Props) {
  const [pinned, setPinned] = useState('');
  const [latest, setLatest] = useState(initial);
  const [picked, setPicked] = useState('');
  const keyOf = (instance: Instance) => `${instance.entity}#${instance.serial}`;

  const running = instances.filter((candidate) => pinned === '' || candidate.graph === pinned);
  const instance = running.find((candidate) => keyOf(candidate) === picked) ?? running[0];
  const file = pinned || (instance?.graph ?? latest);
  if (file !== latest) setLatest(file);

  const active = useSet(instance?.active ?? []);
  const pulsed = useSet(instance?.pulses.map((pulse) => pulse.from) ?? []);
  const breakpoints = useSet(stops.flatMap((stop) => ('node' in stop && stop.graph === file ? [stop.node] : [])));

  // The canvas fits the graph when it mounts, so it mounts anew when its room has changed much.
  const { size, measure } = useSize();
  const [fittedHeight, setFittedHeight] = useState(0);
  if (size && Math.abs(size.height - fittedHeight) > size.height / 12) setFittedHeight(size.height);

  const tools = (
    <>
      <small className="debug-graph-title">
        {instance
          ? `${instance.ended ? 'has just ended' : 'runs'} on ${instance.name} ${instance.entity}`
          : 'is not running here'}
      </small>
      {running.length > 1 && instance && (
        <select aria-label="Instance" value={keyOf(instance)} onChange={(event) => setPicked(event.target.value)}>
          {running.map((candidate) => (
            <option key={keyOf(candidate)} value={keyOf(candidate)}>
              {graphTitle(candidate.graph)} on {candidate.entity}
            </option>
          ))}
        </select>
      )}
      {graphs.length > 1 && (
        <select aria-label="Graph to show" value={pinned} onChange={(event) => setPinned(event.target.value)}>
          <option value="">Whichever runs</option>
          {graphs.map((graph) => (
            <option key={graph} value={graph}>
              {graph.replace(/\.graph\.json$/, '')}
            </option>
          ))}
        </select>
      )}
      <button className="quiet" title={`Edit ${file}`} onClick={() => openFile(file)}>
        <Pencil /> Edit
      </button>
    </>
  );

  return (
    <Panel title="Graph" className="debug-graph" tools={tools}>
      <div className="debug-surface" ref={measure}>
        {size && (
          <GraphView
            key={fittedHeight}
            file={file}
            active={active}
            pulsed={pulsed}
            breakpoints={breakpoints}
            onToggleBreakpoint={(node) => onToggle({ graph: file, node })}
          />
        )}
      </div>
      <footer>
        <span className="hint">Variables</span>
        <ul aria-label="Variables">
          {instance?.variables.map((variable) => (
            <li key={variable.name} title={`${variable.type} ${variable.value}`}>
              {variable.name} <code>{brief(variable.value)}</code>
            </li>
          ))}
        </ul>
        <span className="hint">Pulses</span>
        <ol aria-label="Pulses">
          {instance?.pulses.map((pulse, index) => (
            <li key={index}>
              {pulse.from} → {pulse.to}
            </li>
          ))}
        </ol>
      </footer>
    </Panel>
  );
}
