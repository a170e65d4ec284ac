import { lookUp, type Property, type Shape } from '../model/catalogue';
import { textOf, type GraphNode } from '../model/graph';
import { relativePath } from '../model/paths';
import { calleeGraph, typeOf } from '../model/ports';
import type { Wiring } from '../model/wiring';

/** How a value is edited. */
export type Form =
  | { readonly kind: 'expression'; readonly hint: string }
  | { readonly kind: 'name'; readonly hint: string; readonly choices: readonly string[] }
  | { readonly kind: 'flag'; readonly fallback: boolean }
  | { readonly kind: 'list'; readonly item: Form }
  /** An object with keys of the user's choice; `keys` are offered. */
  | { readonly kind: 'map'; readonly keys: readonly string[]; readonly item: (key: string) => Form }
  | { readonly kind: 'record'; readonly fields: readonly (readonly [string, Form])[] };

export const expression = (hint: string): Form => ({ kind: 'expression', hint });
export const name = (hint: string, choices: readonly string[] = []): Form => ({ kind: 'name', hint, choices });

export const fieldsOf = (shape: Shape | undefined) => (typeof shape === 'object' ? shape.fields : undefined);
const singleValues = ['Vec2', 'Vec3', 'Entity'];
const isSingle = (shape: Shape | undefined) =>
  typeof shape !== 'object' || shape.fields === undefined || singleValues.includes(shape.name ?? '');
const isStored = (shape: Shape | undefined) => typeof shape === 'object' && shape.stored === true;

export function follow(shape: Shape | undefined, path: string): Shape | undefined {
  return path.split('.').reduce((part, key) => lookUp(fieldsOf(part), key), shape);
}

/** The paths to all single values in a structure. */
export function leafPaths(shape: Shape | undefined): string[] {
  return Object.entries(fieldsOf(shape) ?? {}).flatMap(([key, part]) =>
    isSingle(part) ? [key] : isStored(part) ? [] : leafPaths(part).map((path) => `${key}.${path}`),
  );
}

function structureForm(shape: Shape | undefined): Form {
  const item = (key: string) => {
    const part = follow(shape, key);
    return isStored(shape) && typeof part === 'object' && part.values ? name(key, part.values) : shapeForm(part);
  };
  return { kind: 'map', keys: Object.keys(fieldsOf(shape) ?? {}), item };
}

function shapeForm(shape: Shape | undefined): Form {
  if (!isSingle(shape)) return structureForm(shape);
  if (typeof shape !== 'object') return expression(shape ?? '');
  return expression(shape.values?.map((value) => `'${value}'`).join(' | ') ?? shape.name ?? 'a JSON list');
}

const sections = { component: 'components', message: 'messages', cue: 'cues', command: 'commands' };

/** The form of a property, with the choices that this graph, the catalogue and the folder give. */
export function formOf(property: Property, node: GraphNode, wiring: Wiring, files: readonly string[]): Form {
  const { graph, context } = wiring;
  const section = (key: string) => lookUp(context.catalogue.catalogue, key) ?? {};
  const components = section('components');
  const componentsForm: Form = {
    kind: 'map',
    keys: Object.keys(components),
    item: (key) => structureForm(lookUp(components, key)),
  };
  const variable = name(
    'variable',
    graph.variables.map((one) => one.name),
  );
  const data = lookUp(section('node data'), typeOf(node, context)?.data ?? '');
  const subject = Object.entries(sections).find(([key]) => key in node.json);
  const shape = data ?? (subject && lookUp(section(subject[1]), textOf(node.json, subject[0])));
  const filesOf = (suffix: string) =>
    files
      .filter((file) => file.endsWith(suffix) && file !== context.file)
      .map((file) => relativePath(context.file, file));
  const stateNames = (machine?: string) =>
    [...graph.nodes.values()]
      .filter(({ id, type }) => type === 'StateMachineState' && (!machine || wiring.machineOf(id) === machine))
      .map(({ json }) => textOf(json, 'name'));

  switch (property.type) {
    case 'variable':
      return variable;
    case 'name':
      if (property.name === 'mode') return name('set', ['set', 'add', 'multiply']);
      if (property.name === 'initial') return name('state', stateNames(node.id));
      return name('name', property.name === 'to' ? stateNames() : []);
    case 'flag':
      return { kind: 'flag', fallback: true };
    case 'count':
      return expression('a whole number');
    case 'graph':
      return name('file', filesOf('.graph.json'));
    case 'template':
      return name('file', filesOf('.entity.json'));
    case 'component':
    case 'message':
    case 'cue':
    case 'command':
      return name(property.type, Object.keys(section(sections[property.type])));
    case 'components':
      return { kind: 'list', item: name('component', Object.keys(components)) };
    case 'weights':
      return { kind: 'list', item: expression('fixed') };
    case 'field':
      return name('field', property.name === 'to' ? leafPaths(shape) : Object.keys(components));
    case 'fields':
      return data === undefined ? structureForm(shape) : shapeForm(follow(data, property.name));
    case 'component_fields':
      return componentsForm;
    case 'captures':
      return { kind: 'map', keys: leafPaths(shape), item: () => variable };
    case 'bindings': {
      const refused = node.type === 'Subgraph' ? ['private'] : ['private', 'get'];
      const inner = (calleeGraph(node, context)?.variables ?? []).filter(({ access }) => !refused.includes(access));
      const item = (key: string) => {
        const bound = inner.find((one) => one.name === key);
        return node.type === 'Subgraph' && bound?.access.startsWith('get') ? variable : expression(bound?.type ?? '');
      };
      return { kind: 'map', keys: inner.map((one) => one.name), item };
    }
    case 'windows': {
      const keyframes: Form = {
        kind: 'map',
        keys: leafPaths({ fields: components }),
        item: (path) => ({ kind: 'map', keys: [], item: () => shapeForm(follow({ fields: components }, path)) }),
      };
      const fields = [
        ['name', name('an output')],
        ['from', expression('first frame')],
        ['to', expression('last frame')],
        ['rearm', { kind: 'flag', fallback: false }],
        ['hold', componentsForm],
        ['attach', componentsForm],
        ['keyframes', keyframes],
      ] as const;
      return { kind: 'list', item: { kind: 'record', fields } };
    }
    default:
      return expression(property.type === 'any' ? 'expression' : property.type);
  }
}
