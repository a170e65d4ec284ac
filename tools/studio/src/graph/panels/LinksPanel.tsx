import { ArrowUp, X } from 'lucide-react';
import { useState } from 'react';
import { onlyNodes } from '../canvas/useFlowItems';
import { remove, reorder } from '../model/edits';
import { endText, readEnd, type End, type GraphNode } from '../model/graph';
import { inputsOf } from '../model/ports';
import type { Editor } from '../useEditor';
import { Messages } from './fields';
import { IconButton } from './ValueField';

const newNode = 'new';

/** Offers every input that fits. A large graph has many, so they are listed only once it is used. */
function LinkAdder({ editor, from, onAddFrom }: { editor: Editor; from: End; onAddFrom: (output: End) => void }) {
  const [isUsed, setUsed] = useState(false);
  const targets = (isUsed ? [...editor.graph.nodes.values()] : [])
    .flatMap((node) => inputsOf(node, editor.wiring.context).map((port) => ({ node: node.id, port })))
    .filter((to) => editor.mayLink(from, to))
    .map(endText);
  return (
    <select
      aria-label={`Link ${from.port} to`}
      title={`Link ${from.port} to`}
      value=""
      onFocus={() => setUsed(true)}
      onPointerEnter={() => setUsed(true)}
      onChange={({ target }) => {
        const to = readEnd(target.value);
        if (to === undefined) onAddFrom(from);
        else editor.link(from, to);
      }}
    >
      <option value="" hidden>
        +
      </option>
      <option value={newNode}>New node…</option>
      {targets.map((target) => (
        <option key={target}>{target}</option>
      ))}
    </select>
  );
}

/** A node's links in the order that they are pulsed, and a way to link without a mouse. */
export function LinksPanel(props: { editor: Editor; node: GraphNode; onAddFrom: (output: End) => void }) {
  const { editor, node, onAddFrom } = props;
  const { doc, wiring, drawing, analysis } = editor;
  const card = drawing.cards.find(({ id }) => id === node.id);
  const outputs = [...(card?.outputs ?? []), ...(card?.spare ?? [])];
  if (outputs.length === 0) return null;
  return (
    <>
      <h3>Outputs</h3>
      {outputs.map(({ name, kind, linked }) => (
        <div key={name} className="graph-output" data-linked={linked}>
          <div className="graph-line">
            <i className={kind} />
            <span>{name}</span>
            <LinkAdder editor={editor} from={{ node: node.id, port: name }} onAddFrom={onAddFrom} />
          </div>
          {wiring.linksOf({ node: node.id, port: name }).map(({ key, to, index }, at, links) => (
            <div key={key}>
              <div className="graph-line">
                <button className="graph-target" onClick={() => editor.select(onlyNodes([to.node]))}>
                  {links.length > 1 && <small>{at + 1}</small>}
                  {endText(to)}
                </button>
                {at > 0 && (
                  <IconButton
                    icon={ArrowUp}
                    label={`Pulse ${endText(to)} earlier`}
                    onClick={() => doc.update((json) => reorder(json, 'links', index, links[at - 1]?.index ?? index))}
                  />
                )}
                <IconButton
                  icon={X}
                  label={`Remove ${key}`}
                  onClick={() => doc.update((json) => remove(json, new Set(), new Set([key])))}
                />
              </div>
              <Messages problems={analysis.problems.links.get(key) ?? []} />
            </div>
          ))}
        </div>
      ))}
    </>
  );
}
