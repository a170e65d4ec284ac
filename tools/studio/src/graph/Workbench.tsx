import { useReactFlow } from '@xyflow/react';
import { Group, Plus, WandSparkles } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Diagnostic } from '../api';
import { nameProblem, type Doc } from '../documents';
import { parseJson, pathAt } from '../json/parse';
import { printJson } from '../json/print';
import { askText } from '../shell/dialogs';
import { notify } from '../shell/workspace';
import type { Analysis } from './analysis';
import { Breadcrumbs } from './Breadcrumbs';
import { Canvas, fitOptions, type LooseEnd } from './canvas/Canvas';
import { sizes } from './canvas/cards';
import { nothing, onlyNodes } from './canvas/useFlowItems';
import { useStable } from './canvas/useStable';
import { paletteItems, type PaletteItem } from './model/catalogue';
import { holdsNodes } from './model/clipboard';
import { endText, freeName, type Point } from './model/graph';
import { calleeOf, graphTitle, resolvePath } from './model/paths';
import { canLink } from './model/ports';
import { Palette } from './Palette';
import { CompletionSource } from './panels/completion';
import './panels/panels.css';
import { SelectionPanel } from './panels/SelectionPanel';
import { VariablesPanel } from './panels/VariablesPanel';
import { extractSubgraph, planExtraction } from './refactor';
import { explainFailure } from './explainFailure';
import { Legend, Tool, TransitionsTool } from './Toolbar';
import { openTrail, useTrail } from './trails';
import { useEditor } from './useEditor';
import { useShortcuts } from './useShortcuts';

/** An open palette. */
interface Offer {
  /** In the window. */
  readonly point: Point;
  readonly end?: LooseEnd;
  /** Whether the node goes next to the one that it is linked from, rather than at the point. */
  readonly follows?: boolean;
}

interface WorkbenchProps {
  readonly doc: Doc;
  readonly analysis: Analysis;
  readonly active: boolean;
  readonly warning: string | undefined;
  /** A problem to show. */
  readonly target: Diagnostic | undefined;
}

const firstProperty = '.graph-properties :is(input, textarea)';

export function Workbench({ doc, analysis, active, warning, target }: WorkbenchProps) {
  const editor = useEditor(doc, analysis);
  const { graph, wiring, drawing, selection, selected, select } = editor;
  const flow = useReactFlow();
  const trail = useTrail(doc.path);
  const [offer, setOffer] = useState<Offer>();
  const items = useMemo(() => paletteItems(analysis.context.catalogue), [analysis.context.catalogue]);
  const stage = useRef<HTMLDivElement>(null);
  const side = useRef<HTMLElement>(null);
  const pointer = useRef<Point>(undefined);
  const only = selected.length === 1 ? selected[0] : undefined;

  const frame = () => stage.current?.getBoundingClientRect();
  const focusStage = () => stage.current?.focus();
  const focusField = (selector: string) => {
    const field = side.current?.querySelector<HTMLInputElement>(`.graph-selection ${selector}`);
    (field ?? stage.current)?.focus();
    if (field?.matches('input[type="text"], textarea')) field.select();
  };
  useEffect(() => {
    if (active) focusStage();
  }, [active]);

  const show = useStable(({ line, column }: Diagnostic) => {
    const ids = editor.selectAt(pathAt(doc.text, line, column));
    if (ids === undefined) notify(`That problem is on line ${line} of the text.`);
    else if (ids.length > 0) void flow.fitView({ ...fitOptions, nodes: ids.map((id) => ({ id })) });
  });
  useEffect(() => {
    if (target !== undefined) show(target);
  }, [target, show]);

  function offerNodes(end?: LooseEnd) {
    const { left = 0, top = 0, width = 0, height = 0 } = frame() ?? {};
    const point = pointer.current ?? { x: left + width / 3, y: top + height / 4 };
    setOffer(end === undefined ? { point } : { point, end, follows: true });
  }

  function fits({ name, type }: PaletteItem): boolean {
    const node = graph.nodes.get(offer?.end?.node ?? '');
    if (offer?.end === undefined || node === undefined) return true;
    if (offer.end.isOutput)
      return type.inputs.length > 0 && canLink(node, offer.end.port, { type: name }, wiring.context);
    return node.type === 'StateMachineState'
      ? name === 'StateMachine'
      : name !== 'Exit' && name !== 'StateMachineTransition';
  }

  function pick(type: string, { point, end, follows }: Offer) {
    const { x, y } = flow.screenToFlowPosition(point);
    flushSync(() => {
      setOffer(undefined);
      editor.addNode(type, follows ? undefined : { x, y: y - sizes.head / 2 }, end, frame());
    });
    // Most entries and exits need no name.
    if (type === 'Entry' || type === 'Exit') focusStage();
    else focusField(firstProperty);
  }

  function open(id: string) {
    const callee = calleeOf(doc.path, wiring.node(id));
    if (callee !== undefined && wiring.context.callees.has(callee)) openTrail([...trail, callee]);
    else focusField(firstProperty);
  }

  function arrange() {
    if (flushSync(() => editor.arrange())) void flow.fitView(fitOptions);
  }

  const extract = () =>
    explainFailure('This selection cannot become a subgraph', async () => {
      const plan = await planExtraction(doc.value, wiring.context, selection.nodes);
      const fileFor = (name: string) => resolvePath(doc.path, `${graphTitle(name.trim())}.graph.json`) ?? '';
      const problem = (name: string) =>
        name.includes('/') ? 'The new file goes beside this one, so its name has no /.' : nameProblem(fileFor(name));
      const stem = `${graphTitle(doc.path)}_${[...plan.inside][0]}`.replace(/[^\w-]/g, '_');
      const initial = freeName(stem, (name) => problem(name) !== undefined);
      const name = await askText({ title: 'Extract a subgraph', label: 'Name', initial, problem });
      if (name === null) return;
      select(onlyNodes([await extractSubgraph(doc, plan, drawing.positions, fileFor(name))]));
    });

  function paste(text: string) {
    let json;
    try {
      json = parseJson(text);
    } catch {
      json = null;
    }
    if (holdsNodes(json)) editor.paste(json, pointer.current && flow.screenToFlowPosition(pointer.current));
    else notify('The clipboard holds no nodes.');
  }

  useShortcuts(active, {
    keys: {
      A: () => offerNodes(),
      L: arrange,
      F: () => flow.fitView(selected.length > 0 ? { ...fitOptions, nodes: selected } : fitOptions),
      T: () => editor.showArrows(!editor.allArrows),
      F2: () => focusField('input[aria-label="Node id"]'),
      Enter: ({ target }) => {
        const isElsewhere =
          target instanceof Element && target.closest('button, a, summary, .react-flow__node:not(.selected)');
        return only !== undefined && !isElsewhere ? open(only.id) : false;
      },
      Escape: () => select(nothing),
      Delete: () => editor.removeSelection(),
      Backspace: () => editor.removeSelection(),
      'Alt+ArrowUp': () => openTrail(trail.slice(0, -1)),
      'Ctrl+A': () => select(onlyNodes(graph.nodes.keys())),
      'Ctrl+D': () => selected.length > 0 && editor.paste(editor.copy()),
      'Ctrl+G': extract,
    },
    copy(cut) {
      if (selected.length === 0) return undefined;
      const text = printJson(editor.copy());
      if (cut) editor.removeSelection();
      return text;
    },
    paste,
  });

  return (
    <div className="graph-editor">
      <div className="graph-stage">
        <div className="graph-bar">
          <Breadcrumbs files={trail} onGo={(depth) => openTrail(trail.slice(0, depth + 1))} />
          <Legend />
          <Tool icon={Plus} label="Add node" help="Add a node (A)" onClick={() => offerNodes()} />
          <Tool icon={WandSparkles} label="Arrange" help="Lay out the selection, or all (L)" onClick={arrange} />
          <Tool
            icon={Group}
            label="Extract"
            help="Move the selection to a new subgraph (Ctrl+G)"
            disabled={selected.length === 0}
            onClick={() => void extract()}
          />
          {drawing.hasTransitions && (
            <TransitionsTool
              help="Draw every transition (T)"
              pressed={editor.allArrows}
              onClick={() => editor.showArrows(!editor.allArrows)}
            />
          )}
        </div>
        <div
          ref={stage}
          className="graph-focus"
          tabIndex={-1}
          onPointerMove={({ clientX, clientY }) => (pointer.current = { x: clientX, y: clientY })}
          onPointerLeave={() => (pointer.current = undefined)}
          onContextMenu={(event) => event.preventDefault()}
        >
          <Canvas
            cards={drawing.cards}
            wires={drawing.wires}
            positions={drawing.positions}
            selection={selection}
            onSelect={select}
            onOpen={open}
            editing={{
              move: (points, mergeKey) => editor.move(points, mergeKey),
              canLink: editor.mayLink,
              link: (from, to, replaced) => editor.link(from, to, replaced),
              drop: (end, node, point) =>
                node === undefined ? setOffer({ point, end }) : editor.linkToNode(end, node),
              offerNodes: (point) => setOffer({ point }),
            }}
          />
          {graph.nodes.size === 0 && (
            <p className="graph-hint">
              <b>An empty graph</b>
              <span>
                Press <kbd>A</kbd> or double-click to add a node. An Entry is where it starts.
              </span>
            </p>
          )}
          {warning !== undefined && (
            <p className="graph-warning" role="alert">
              {warning}
            </p>
          )}
        </div>
      </div>
      <aside
        ref={side}
        className="graph-side"
        onKeyDown={({ key, target, defaultPrevented }) => {
          const isDone =
            key === 'Escape' || (key === 'Enter' && target instanceof HTMLTextAreaElement && defaultPrevented);
          if (isDone) focusStage();
        }}
      >
        <CompletionSource value={wiring}>
          <SelectionPanel editor={editor} onOpen={open} onAddFrom={(end) => offerNodes({ ...end, isOutput: true })} />
          <VariablesPanel editor={editor} />
        </CompletionSource>
      </aside>
      {offer !== undefined && (
        <Palette
          items={items.filter(fits)}
          point={offer.point}
          note={offer.end && `${offer.end.isOutput ? 'from' : 'to'} ${endText(offer.end)}`}
          onPick={(type) => pick(type, offer)}
          onClose={() => {
            setOffer(undefined);
            focusStage();
          }}
        />
      )}
    </div>
  );
}
