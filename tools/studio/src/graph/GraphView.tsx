import { ReactFlowProvider } from '@xyflow/react';
import { useEffect, useMemo, useState } from 'react';
import { readFile } from '../api';
import { parseJson } from '../json/parse';
import { asObject } from '../json/value';
import { loadCallees, loadCatalogue, useSaves } from './analysis';
import { Breadcrumbs } from './Breadcrumbs';
import { Canvas } from './canvas/Canvas';
import { nothing } from './canvas/useFlowItems';
import './graph.css';
import { readGraph } from './model/graph';
import { calleeOf } from './model/paths';
import { Wiring } from './model/wiring';
import { Legend, TransitionsTool } from './Toolbar';
import { useDrawing } from './useDrawing';

/** Ids are the compiler's: `push/delay` is the node `delay` in the subgraph that `push` runs. */
export interface GraphViewProps {
  /** The outermost graph. */
  readonly file: string;
  readonly active?: ReadonlySet<string> | undefined;
  /** Outputs, as `ID.Port`. */
  readonly pulsed?: ReadonlySet<string> | undefined;
  readonly breakpoints?: ReadonlySet<string> | undefined;
  readonly onToggleBreakpoint?: ((id: string) => void) | undefined;
  readonly onNodeClick?: ((id: string) => void) | undefined;
  readonly onOpenSubgraph?: ((prefix: string, file: string) => void) | undefined;
}

interface Level {
  readonly file: string;
  readonly prefix: string;
}

const readSaved = async (file: string) => asObject(parseJson((await readFile(file)).text));

async function loadSaved(file: string): Promise<Wiring> {
  const [json, catalogue] = await Promise.all([readSaved(file), loadCatalogue(file)]);
  return new Wiring(readGraph(json), { file, catalogue, callees: await loadCallees(file, json, readSaved) });
}

function within(prefix: string, ids: ReadonlySet<string> = new Set()): Set<string> {
  return new Set([...ids].filter((id) => id.startsWith(prefix)).map((id) => id.slice(prefix.length)));
}

function LevelView(props: GraphViewProps & { wiring: Wiring; trail: Level[]; onGo: (trail: Level[]) => void }) {
  const { wiring, trail, onGo, active, pulsed, breakpoints, onNodeClick, onToggleBreakpoint } = props;
  const prefix = trail.at(-1)?.prefix ?? '';
  const [selection, setSelection] = useState(nothing);
  const [allArrows, setAllArrows] = useState(false);
  const { cards, wires, positions, hasTransitions } = useDrawing(wiring, selection.nodes, allArrows);
  const overlay = useMemo(
    () => ({
      active: within(prefix, active),
      pulsed: within(prefix, pulsed),
      breakpoints: within(prefix, breakpoints),
    }),
    [prefix, active, pulsed, breakpoints],
  );
  const open = (id: string) => {
    const node = wiring.node(id);
    const file = node.type === 'Subgraph' ? calleeOf(wiring.context.file, node) : undefined;
    if (file !== undefined && wiring.context.callees.has(file)) onGo([...trail, { file, prefix: `${prefix}${id}/` }]);
  };
  return (
    <div className="graph-stage">
      <div className="graph-bar">
        <Breadcrumbs files={trail.map(({ file }) => file)} onGo={(depth) => onGo(trail.slice(0, depth + 1))} />
        <Legend />
        {hasTransitions && (
          <TransitionsTool help="Draw every transition" pressed={allArrows} onClick={() => setAllArrows(!allArrows)} />
        )}
      </div>
      <ReactFlowProvider>
        <Canvas
          {...{ cards, wires, positions, selection, overlay }}
          onSelect={setSelection}
          onOpen={open}
          onNodeClick={(id) => onNodeClick?.(prefix + id)}
          onToggleBreakpoint={onToggleBreakpoint && ((id) => onToggleBreakpoint(prefix + id))}
        />
      </ReactFlowProvider>
    </div>
  );
}

function TrailView(props: GraphViewProps) {
  const [trail, setTrail] = useState<Level[]>([{ file: props.file, prefix: '' }]);
  const { file, prefix } = trail.at(-1) ?? { file: props.file, prefix: '' };
  const [loaded, setLoaded] = useState<Wiring | Error>();
  const saves = useSaves();
  useEffect(() => {
    let isWanted = true;
    const keep = (result: Wiring | Error) => isWanted && setLoaded(result);
    loadSaved(file).then(keep, keep);
    return () => void (isWanted = false);
  }, [file, saves]);
  const go = (next: Level[]) => {
    setTrail(next);
    const level = next.at(-1);
    if (level !== undefined) props.onOpenSubgraph?.(level.prefix, level.file);
  };
  if (loaded instanceof Error) return <p className="graph-note">{loaded.message}</p>;
  if (loaded?.context.file !== file) return <div className="graph-stage" />;
  return <LevelView key={prefix} {...props} wiring={loaded} trail={trail} onGo={go} />;
}

/** A graph as it is saved, to look at while it runs. It fills its parent. */
export function GraphView(props: GraphViewProps) {
  return <TrailView key={props.file} {...props} />;
}
