import './machine.css';

import { useMemo } from 'react';

import { usePlacedProblems, useSelection } from '../forms/problems';
import type { EditorProps } from '../shell/FileView';
import { Diagram } from './Diagram';
import { Inspector } from './Inspector';
import { type Edit, stateAt, treeOf } from './model';
import { Outline } from './Outline';
import { useTypes } from './types';

export function MachineEditor({ doc, target }: EditorProps) {
  const { value } = doc;
  const root = useMemo(() => treeOf(value), [value]);
  const [path, setPath] = useSelection(doc, target, ['states', 0]);
  const selected = stateAt(root, path);
  const problems = usePlacedProblems(doc);
  const shared = {
    root,
    selected,
    onSelect: setPath,
    faulty: new Set(problems.map((problem) => stateAt(root, problem.path).id)),
  };
  const apply = (edit: Edit) => {
    doc.update(() => edit.machine);
    setPath(edit.path);
  };
  return (
    <div className="machine-editor">
      <Outline {...shared} onEdit={apply} />
      <Diagram {...shared} />
      <Inspector
        key={selected.id}
        doc={doc}
        root={root}
        state={selected}
        types={useTypes(doc.path)}
        problems={problems.filter((problem) => stateAt(root, problem.path) === selected)}
      />
    </div>
  );
}
