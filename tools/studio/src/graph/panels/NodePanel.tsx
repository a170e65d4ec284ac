import { ArrowDown, ArrowUp, SquareArrowOutUpRight } from 'lucide-react';
import { setIn, type Json, type JsonPath } from '../../json/value';
import { useFiles } from '../../shell/workspace';
import { idProblem, renameState, reorder } from '../model/edits';
import { textOf, type GraphNode } from '../model/graph';
import { graphTitle } from '../model/paths';
import { calleeGraph, typeOf } from '../model/ports';
import { NodeIcon } from '../NodeIcon';
import { Tool } from '../Toolbar';
import type { Editor } from '../useEditor';
import { CommitField, Messages, Row } from './fields';
import { TextField } from './TextField';
import { expression, formOf } from './forms';
import { LinksPanel } from './LinksPanel';
import type { SelectionProps } from './SelectionPanel';
import { IconButton, Labelled } from './ValueField';

/** States update in the file's order, and entries start in it. */
function OrderRow({ editor: { doc, graph, wiring }, node }: { editor: Editor; node: GraphNode }) {
  const isState = wiring.isState(node.id);
  const peers = [...graph.nodes.values()].filter(({ id, type }) => (isState ? wiring.isState(id) : type === 'Entry'));
  const at = peers.indexOf(node);
  if (at < 0 || peers.length < 2) return null;
  const mover = (other: GraphNode | undefined) => ({
    disabled: other === undefined,
    onClick: () => doc.update((json) => reorder(json, 'nodes', node.index, other?.index ?? node.index)),
  });
  return (
    <Row label="order" help={isState ? 'States update in this order' : 'Entries start in this order'}>
      <div className="graph-line">
        <span>
          {at + 1} of {peers.length} {isState ? 'states' : 'entries'}
        </span>
        <IconButton icon={ArrowUp} label="Earlier" {...mover(peers[at - 1])} />
        <IconButton icon={ArrowDown} label="Later" {...mover(peers[at + 1])} />
      </div>
    </Row>
  );
}

export function NodePanel({ editor, node, onOpen, onAddFrom }: SelectionProps & { node: GraphNode }) {
  const { doc, graph, wiring, analysis } = editor;
  const files = useFiles().map(({ path }) => path);
  const type = typeOf(node, wiring.context);
  const properties = type?.properties ?? [];
  const problems = analysis.problems.nodes.get(node.id) ?? [];
  const known = ['id', 'was', 'type', 'description', ...properties.map(({ name }) => name)];
  const otherKeys = Object.keys(node.json).filter((key) => !known.includes(key));
  const hasField = (key: unknown) => [...properties.map(({ name }) => name), ...otherKeys].some((name) => name === key);
  const onChange = (path: JsonPath, value: Json | undefined) =>
    doc.update((json) => setIn(json, ['nodes', node.index, ...path], value), `${node.id} ${path.join('.')}`);
  const field = (key: string) => ({ label: key, value: node.json[key], path: [key], problems, onChange });

  return (
    <>
      <div className="graph-title">
        <NodeIcon type={node.type} kind={type?.kind ?? 'unknown'} />
        <div>
          <CommitField
            label="Node id"
            value={node.id}
            check={(id) => idProblem(graph, id)}
            onCommit={(id) => editor.renameNode(node.id, id)}
          />
        </div>
      </div>
      <p className="graph-help">
        <b>{node.type}</b> {type?.help}
      </p>
      <Messages problems={problems.filter(({ path }) => !hasField(path[0]))} />
      <div className="graph-properties">
        {properties.map((property) =>
          node.type === 'StateMachineState' ? (
            <Row key={property.name} label="name">
              <CommitField
                label="name"
                value={textOf(node.json, 'name')}
                check={(name) => (name === '' ? 'A state needs a name.' : undefined)}
                onCommit={(name) => doc.update(() => renameState(wiring, node.id, name))}
              />
              <Messages problems={problems.filter(({ path }) => path[0] === 'name')} />
            </Row>
          ) : (
            <Labelled
              key={property.name}
              {...field(property.name)}
              help={property.help}
              stays={property.required && property.type === 'fields'}
              form={formOf(property, node, wiring, files)}
            />
          ),
        )}
        {otherKeys.map((key) => (
          <Labelled key={key} {...field(key)} stays form={expression('')} onRemove={() => onChange([key], undefined)} />
        ))}
      </div>
      <OrderRow editor={editor} node={node} />
      <Row label="note">
        <TextField
          plain
          label="Description of the node"
          hint=""
          value={node.json.description}
          invalid={false}
          onChange={(text) => onChange(['description'], text || undefined)}
        />
      </Row>
      {calleeGraph(node, wiring.context) !== undefined && (
        <Tool
          icon={SquareArrowOutUpRight}
          label={`Open ${graphTitle(textOf(node.json, 'graph'))}`}
          help="Open this graph (Enter)"
          onClick={() => onOpen(node.id)}
        />
      )}
      <LinksPanel editor={editor} node={node} onAddFrom={onAddFrom} />
    </>
  );
}
