import { Plus, ScanSearch, Trash2 } from 'lucide-react';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { underWay, useDocuments } from '../../documents';
import { printJson } from '../../json/print';
import { setIn, type Json, type JsonPath } from '../../json/value';
import { notify, useFiles } from '../../shell/workspace';
import { onlyNodes } from '../canvas/useFlowItems';
import { explainFailure } from '../explainFailure';
import { lookUp } from '../model/catalogue';
import { append, renameMember } from '../model/edits';
import { freeName, type Variable } from '../model/graph';
import { nameProblem } from '../model/renameVariable';
import { renameVariable } from '../refactor';
import { Tool } from '../Toolbar';
import type { Editor } from '../useEditor';
import { CommitField, Messages, Row } from './fields';
import { TextField } from './TextField';
import { expression, leafPaths, name, type Form } from './forms';
import { IconButton, Labelled } from './ValueField';

const zeros = { bool: 'false', int: '0', fixed: '0', vec2: '[0, 0]', vec3: '[0, 0, 0]', string: '', entity: 'null' };
const sources = ['value', 'expression', 'ref', 'field'] as const;
type Source = (typeof sources)[number];

const sourceOf = ({ json }: Variable): Source => sources.find((key) => key in json) ?? 'value';

function Choice(props: {
  label: string;
  help: string;
  value: string;
  options: readonly string[];
  onPick: (value: string) => void;
}) {
  const { label, help, value, options, onPick } = props;
  return (
    <Row label={label} help={help}>
      <select aria-label={label} value={value} onChange={({ target }) => onPick(target.value)}>
        {[...new Set([...options, value])].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </Row>
  );
}

function sourceForm(variable: Variable, { graph, wiring }: Editor): Form {
  const components = Object.entries(lookUp(wiring.context.catalogue.catalogue, 'components') ?? {});
  switch (sourceOf(variable)) {
    case 'value':
      return variable.type === 'string' ? name('text') : expression(lookUp(zeros, variable.type) ?? '0');
    case 'expression':
      return expression(variable.type);
    case 'ref':
      return name(
        'variable',
        graph.variables.filter((other) => other !== variable).map((other) => other.name),
      );
    case 'field':
      return name(
        'Component.field',
        components.flatMap(([component, shape]) => leafPaths(shape).map((path) => `${component}.${path}`)),
      );
  }
}

function VariableForm({ editor, variable, onRemoved }: { editor: Editor; variable: Variable; onRemoved: () => void }) {
  const { doc, graph, analysis } = editor;
  const graphFiles = [...useFiles(), ...useDocuments()].flatMap(({ path, kind }) => (kind === 'graph' ? [path] : []));
  const problems = analysis.problems.variables.get(variable.name) ?? [];
  const source = sourceOf(variable);
  const at = ['variables', variable.index];
  const onChange = (path: JsonPath, value: Json | undefined) =>
    doc.update((json) => setIn(json, [...at, ...path], value), [...at, ...path].join('.'));
  const rename = (to: string) =>
    explainFailure(`${variable.name} was not renamed`, async () => {
      const changed = await underWay(renameVariable(doc.path, graphFiles, variable.name, to));
      const others = changed.filter((file) => file !== doc.path);
      if (others.length > 0) notify(`Renamed in ${others.join(', ')} too.`);
    });
  const changeSource = (next: string) =>
    doc.update((json) => {
      const old = variable.json[source];
      const kept = old !== undefined && next === 'expression' && variable.type !== 'string' ? old : '';
      return setIn(renameMember(json, at, source, next), [...at, next], next === 'value' ? undefined : kept);
    });
  const uses = analysis.uses.filter((use) => use.variable === variable.name && use.path[0] === 'nodes');
  const users = [...analysis.graph.nodes.values()].filter(({ index }) => uses.some(({ path }) => path[1] === index));
  return (
    <div className="graph-variable-form">
      <Row label="name">
        <CommitField
          label="Variable name"
          value={variable.name}
          check={(text) => nameProblem(graph, text)}
          onCommit={(text) => void rename(text)}
        />
      </Row>
      <Choice
        label="type"
        help="The type of its value"
        value={variable.type}
        options={Object.keys(zeros)}
        onPick={(type) => onChange(['type'], type)}
      />
      <Choice
        label="access"
        help="What the game or a parent graph may do with it"
        value={variable.access}
        options={['private', 'get', 'set', 'getset']}
        onPick={(access) => onChange(['access'], access === 'private' ? undefined : access)}
      />
      <Choice label="source" help="Where its value comes from" value={source} options={sources} onPick={changeSource} />
      <Labelled
        label={source}
        form={sourceForm(variable, editor)}
        value={variable.json[source]}
        path={[source]}
        stays={source !== 'value'}
        problems={problems}
        onChange={onChange}
      />
      {(source === 'value' || 'scope' in variable.json) && (
        <Choice
          label="scope"
          help="With entity, all of the entity's graphs share it"
          value={variable.json.scope === 'entity' ? 'entity' : 'instance'}
          options={['instance', 'entity']}
          onPick={(scope) => onChange(['scope'], scope === 'entity' ? scope : undefined)}
        />
      )}
      <Row label="note">
        <TextField
          plain
          label="Description of the variable"
          hint=""
          value={variable.json.description}
          invalid={false}
          onChange={(text) => onChange(['description'], text || undefined)}
        />
      </Row>
      <Messages problems={problems.filter(({ path }) => path[0] !== source)} />
      <div className="graph-line">
        <Tool
          icon={ScanSearch}
          label={users.length === 1 ? 'Used by 1 node' : `Used by ${users.length} nodes`}
          help="Select the nodes that use it"
          disabled={users.length === 0}
          onClick={() => editor.select(onlyNodes(users.map(({ id }) => id)))}
        />
        <span />
        <IconButton
          icon={Trash2}
          label={`Delete ${variable.name}`}
          onClick={() => {
            doc.update((json) => setIn(json, at, undefined));
            onRemoved();
          }}
        />
      </div>
    </div>
  );
}

function summary(variable: Variable): string {
  const value = variable.json[sourceOf(variable)];
  return value === undefined ? '' : typeof value === 'string' ? value : printJson(value);
}

export function VariablesPanel({ editor }: { editor: Editor }) {
  const { doc, graph, analysis, openVariable: open, setOpenVariable: setOpen } = editor;
  const panel = useRef<HTMLElement>(null);
  const add = () => {
    const fresh = freeName('Variable', (text) =>
      graph.variables.some(({ json }) => json.name === text || json.was === text),
    );
    flushSync(() => {
      doc.update((json) => append(json, 'variables', [{ name: fresh, type: 'int' }]));
      setOpen((graph.variables.at(-1)?.index ?? -1) + 1);
    });
    const field = panel.current?.querySelector('input');
    field?.focus();
    field?.select();
  };
  return (
    <section ref={panel} className="graph-variables" aria-label="Variables">
      <div className="graph-line">
        <h3>Variables</h3>
        <IconButton icon={Plus} label="Add a variable" onClick={add} />
      </div>
      {graph.variables.length === 0 && <p className="graph-help">None yet.</p>}
      {graph.variables.map((variable) => (
        <div
          key={variable.index}
          className="graph-variable"
          data-invalid={analysis.problems.variables.has(variable.name)}
        >
          <button
            aria-label={variable.name}
            aria-expanded={open === variable.index}
            onClick={() => setOpen(open === variable.index ? undefined : variable.index)}
          >
            <b>{variable.name}</b>
            <code>{summary(variable)}</code>
            {variable.access !== 'private' && <small>{variable.access}</small>}
            <i data-type={variable.type}>{variable.type}</i>
          </button>
          {open === variable.index && (
            <VariableForm editor={editor} variable={variable} onRemoved={() => setOpen(undefined)} />
          )}
        </div>
      ))}
    </section>
  );
}
