import {
  ArrowDown,
  ArrowUp,
  Circle,
  CircleAlert,
  CircleDot,
  IndentDecrease,
  IndentIncrease,
  Plus,
  Trash2,
} from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';

import { asString, type JsonPath, startsWith } from '../json/value';
import {
  addState,
  type Edit,
  indexOf,
  moveState,
  parentPath,
  removeState,
  type State,
  stateAt,
  statesIn,
} from './model';

interface Props {
  root: State;
  selected: State;
  /** The ids of the states that have problems. */
  faulty: ReadonlySet<string>;
  onSelect: (path: JsonPath) => void;
  onEdit: (edit: Edit) => void;
}

type Zone = 'before' | 'inside' | 'after';

function zoneOf(event: DragEvent): Zone {
  const { top, height } = event.currentTarget.getBoundingClientRect();
  const part = (event.clientY - top) / height;
  return part < 0.3 ? 'before' : part > 0.7 ? 'after' : 'inside';
}

function Tools({ root, selected, onEdit }: Props) {
  const isState = selected !== root;
  const parent = stateAt(root, parentPath(selected.path));
  const index = indexOf(selected.path);
  const above = isState ? parent.children[index - 1] : undefined;
  const move = (into: JsonPath, place: number) => () => onEdit(moveState(root.value, selected, into, place));
  const tool = (label: string, icon: ReactNode, enabled: boolean, act: () => void) => (
    <button className="icon" aria-label={label} title={label} disabled={!isState || !enabled} onClick={act}>
      {icon}
    </button>
  );
  return (
    <div className="machine-tools">
      {tool('Move up', <ArrowUp />, index > 0, move(parent.path, index - 1))}
      {tool('Move down', <ArrowDown />, index < parent.children.length - 1, move(parent.path, index + 2))}
      {tool(
        'Move out of its parent',
        <IndentDecrease />,
        parent !== root,
        move(parentPath(parent.path), indexOf(parent.path) + 1),
      )}
      {tool(
        'Move into the state above',
        <IndentIncrease />,
        above !== undefined,
        move(above?.path ?? [], above?.children.length ?? 0),
      )}
      <span className="spacer" />
      {tool('Remove state', <Trash2 />, true, () =>
        onEdit({ machine: removeState(root.value, selected), path: (above ?? parent).path }),
      )}
    </div>
  );
}

/** The states as a tree, in the file's order. Dragging reorders and nests them. */
export function Outline(props: Props) {
  const { root, selected, faulty, onSelect, onEdit } = props;
  const [dragged, setDragged] = useState<State>();
  const [over, setOver] = useState<{ id: string; zone: Zone }>();
  const hover = (event: DragEvent, target: State) => {
    if (!dragged || startsWith(target.path, dragged.path)) return;
    event.preventDefault();
    setOver({ id: target.id, zone: zoneOf(event) });
  };
  const drop = (event: DragEvent, target: State) => {
    const zone = zoneOf(event);
    if (!dragged) return;
    event.preventDefault();
    if (zone === 'inside') onEdit(moveState(root.value, dragged, target.path, target.children.length));
    else
      onEdit(
        moveState(root.value, dragged, parentPath(target.path), indexOf(target.path) + (zone === 'after' ? 1 : 0)),
      );
    setOver(undefined);
  };
  return (
    <aside className="machine-outline">
      <div className="form-heading">
        <h3>States</h3>
        <button className="quiet" onClick={() => onEdit(addState(root.value, parentPath(selected.path)))}>
          <Plus /> Add state
        </button>
      </div>
      <nav aria-label="States">
        <button className="row" aria-current={selected === root} onClick={() => onSelect([])}>
          <span>The whole machine</span>
          {faulty.has(root.id) && <CircleAlert className="error-text" />}
        </button>
        {statesIn(root).map((state) => (
          <button
            key={state.id}
            className={over?.id === state.id ? `row machine-drop-${over.zone}` : 'row'}
            style={{ paddingLeft: state.path.length * 8 - 8 }}
            aria-label={state.name}
            aria-current={state === selected}
            draggable
            onClick={() => onSelect(state.path)}
            onDragStart={(event) => {
              event.dataTransfer.setData('text/plain', state.name);
              setDragged(state);
            }}
            onDragOver={(event) => hover(event, state)}
            onDragLeave={() => setOver(undefined)}
            onDrop={(event) => drop(event, state)}
            onDragEnd={() => setDragged(undefined)}
          >
            {faulty.has(state.id) ? (
              <CircleAlert className="error-text" />
            ) : state.isInitial ? (
              <CircleDot className="good-text" />
            ) : (
              <Circle />
            )}
            <span>{state.name}</span>
            <small>{asString(state.value.type)}</small>
          </button>
        ))}
      </nav>
      <Tools {...props} />
    </aside>
  );
}
