import { X } from 'lucide-react';
import { Fragment } from 'react';
import { setIn } from '../../json/value';
import { remove } from '../model/edits';
import type { End } from '../model/graph';
import type { Editor } from '../useEditor';
import { Messages } from './fields';
import { TextField } from './TextField';
import { NodePanel } from './NodePanel';
import { IconButton } from './ValueField';

const shortcuts = [
  ['A', 'Add a node'],
  ['Drag', 'Select; from a port, link'],
  ['Right drag', 'Pan'],
  ['L', 'Arrange'],
  ['F', 'Fit the view'],
  ['Enter', 'Edit, or open a subgraph'],
  ['Ctrl+D', 'Duplicate'],
  ['Ctrl+G', 'Extract a subgraph'],
];

function GraphPanel({ editor }: { editor: Editor }) {
  const { doc, graph, analysis, selection } = editor;
  // A link that names no node cannot be drawn, so this is the only place to remove it.
  const links = graph.links.filter(({ key }) => selection.links.has(key) || analysis.problems.links.has(key));
  return (
    <>
      <h3>Graph</h3>
      <TextField
        plain
        label="Description of the graph"
        hint="What this graph is for"
        value={graph.json.description}
        invalid={false}
        onChange={(text) => doc.update((json) => setIn(json, ['description'], text || undefined), 'description')}
      />
      {links.length > 0 && <h3>Links</h3>}
      {links.map(({ key }) => (
        <div key={key}>
          <div className="graph-line">
            <code>{key}</code>
            <IconButton
              icon={X}
              label={`Remove ${key}`}
              onClick={() => doc.update((json) => remove(json, new Set(), new Set([key])))}
            />
          </div>
          <Messages problems={analysis.problems.links.get(key) ?? []} />
        </div>
      ))}
      <dl className="graph-keys">
        {shortcuts.map(([key, meaning]) => (
          <Fragment key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
}

export interface SelectionProps {
  readonly editor: Editor;
  readonly onOpen: (id: string) => void;
  /** Offers new nodes to link this output to. */
  readonly onAddFrom: (output: End) => void;
}

export function SelectionPanel(props: SelectionProps) {
  const { selected } = props.editor;
  const [first] = selected;
  return (
    <section className="graph-selection" aria-label="Properties">
      {first === undefined && <GraphPanel editor={props.editor} />}
      {first !== undefined && selected.length === 1 && <NodePanel key={first.index} {...props} node={first} />}
      {selected.length > 1 && (
        <>
          <h3>{selected.length} nodes</h3>
          <p className="graph-help">{selected.map(({ id }) => id).join(', ')}</p>
        </>
      )}
    </section>
  );
}
