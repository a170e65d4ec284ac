import { useMemo, useState } from 'react';

import type { Diagnostic } from '../api';
import { type Doc, useCheck } from '../documents';
import { pathAt } from '../json/parse';
import type { JsonPath } from '../json/value';

export interface PlacedProblem {
  path: JsonPath;
  message: string;
}

/** The document's problems, each with the path of what it is about. */
export function usePlacedProblems(doc: Doc): readonly PlacedProblem[] {
  const check = useCheck(doc);
  return useMemo(
    () =>
      check.diagnostics
        .filter(({ file }) => file === doc.path)
        .map(({ message, line, column }) => ({ message, path: pathAt(check.text, line, column) })),
    [check, doc],
  );
}

/** A selection by path, which goes to each problem that the user picks. */
export function useSelection(doc: Doc, target: Diagnostic | undefined, initial: JsonPath) {
  const [selection, setSelection] = useState({ path: initial, target });
  if (target && target !== selection.target)
    setSelection({ path: pathAt(doc.text, target.line, target.column), target });
  return [selection.path, (path: JsonPath) => setSelection({ path, target })] as const;
}

export function ProblemList({ problems }: { problems: readonly { message: string }[] }) {
  return problems.map(({ message }, index) => (
    <p key={index} className="form-problem" role="alert">
      {message}
    </p>
  ));
}
