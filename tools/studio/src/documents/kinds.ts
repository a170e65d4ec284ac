import type { FileKind } from '../api';
import type { JsonObject } from '../json/value';

interface Kind {
  name: string;
  /** For the kinds that can be created. */
  ending?: string;
  /** What an empty file stands for. */
  blank?: JsonObject;
}

export const kinds: Record<FileKind, Kind> = {
  graph: { name: 'Graph', ending: '.graph.json', blank: { format: 'reprise-graph/1', nodes: [], links: [] } },
  machine: {
    name: 'State machine',
    ending: '.machine.json',
    blank: { format: 'reprise-machine/1', initial: 'idle', states: [{ name: 'idle' }] },
  },
  commands: { name: 'Command list', ending: '.commands.json', blank: { format: 'reprise-commands/1', commands: [] } },
  entity: { name: 'Entity template', ending: '.entity.json', blank: { format: 'reprise-entity/1', components: {} } },
  tree: { name: 'Behaviour tree', ending: '.tree.json', blank: { format: 'reprise-tree/1', root: { wait: 60 } } },
  timeline: { name: 'Timeline', ending: '.timeline.json', blank: { format: 'reprise-timeline/1', steps: [] } },
  trace: { name: 'Trace', ending: '.trace' },
  mugen: { name: 'MUGEN command file' },
  catalogue: { name: 'Catalogue' },
  map: { name: 'Tiled map' },
  tileset: { name: 'Tiled tileset' },
  template: { name: 'Tiled template' },
  json: { name: 'JSON file' },
  replay: { name: 'Replay' },
  save: { name: 'Save' },
};

export const kindIds = Object.keys(kinds) as FileKind[];

/** The kind of a file that is yet to be written. */
export function kindByEnding(path: string): FileKind {
  return kindIds.find((kind) => path.toLowerCase().endsWith(kinds[kind].ending ?? '/')) ?? 'json';
}
