/** A game's `catalogue.json`, as `script::Library::catalogue_json` writes it. */
export interface Catalogue {
  readonly catalogue?: Readonly<Record<string, Readonly<Record<string, Shape>>>>;
  readonly nodes?: Readonly<Record<string, NodeType>>;
  readonly functions?: Readonly<Record<string, { readonly help: string }>>;
}

export type NodeKind = 'entry' | 'exit' | 'action' | 'state' | 'machine state';

export interface NodeType {
  readonly kind: NodeKind;
  readonly help: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly properties: readonly Property[];
  /** Only a game's own node has this: the name of its structure. */
  readonly data?: string;
}

export interface Property {
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
  readonly help?: string;
}

/** A C++ type: the name of a plain one, a structure, an enumeration or a container. */
export type Shape =
  | string
  | {
      readonly name?: string;
      readonly fields?: Readonly<Record<string, Shape>>;
      readonly values?: readonly string[];
      /** Its fields are plain JSON, and no path enters it. */
      readonly stored?: boolean;
    };

/** Keys come from users' files, so `constructor` must not find what every object inherits. */
export function lookUp<T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return table !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}

const standardGroups = {
  Flow: 'Entry Exit Branch Switch Sequence RandomBranch ForEach Subgraph',
  Time: 'Wait WaitUntil Repeat Cooldown Timeline',
  Values: 'SetVar Override MoveToward Log',
  'State machines': 'StateMachine StateMachineState StateMachineTransition',
  'Input and actors': 'ButtonHeld OnCommand SendCommand OnActorState',
  'Messages and cues': 'OnMessage EmitMessage EmitCue HoldCue',
};

export interface PaletteItem {
  readonly name: string;
  readonly group: string;
  readonly type: NodeType;
}

/** Every type of node, in groups, with the game's own first. */
export function paletteItems(catalogue: Catalogue): PaletteItem[] {
  const rest = new Map(Object.entries(catalogue.nodes ?? {}));
  const take = (group: string, names: readonly string[]) =>
    names.flatMap((name) => {
      const type = rest.get(name);
      rest.delete(name);
      return type === undefined ? [] : [{ name, group, type }];
    });
  return [
    ...take(
      'This game',
      [...rest].filter(([, type]) => type.data !== undefined).map(([name]) => name),
    ),
    ...Object.entries(standardGroups).flatMap(([group, names]) => take(group, names.split(' '))),
    ...take('The world', [...rest.keys()]),
  ];
}

/** The items whose name or help has every word of `query`, best first. */
export function searchPalette(items: readonly PaletteItem[], query: string): PaletteItem[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const joined = words.join('');
  const rank = ({ name, group, type }: PaletteItem) => {
    const lower = name.toLowerCase();
    const all = `${lower} ${group} ${type.help}`.toLowerCase();
    return [
      lower === joined,
      lower.startsWith(joined),
      words.every((word) => lower.includes(word)),
      words.every((word) => all.includes(word)),
    ].indexOf(true);
  };
  return items.filter((item) => rank(item) >= 0).sort((a, b) => rank(a) - rank(b));
}
