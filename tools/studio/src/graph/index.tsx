import { ReactFlowProvider } from '@xyflow/react';
import type { Diagnostic } from '../api';
import type { Doc } from '../documents';
import { useAnalysis } from './analysis';
import './graph.css';
import { Workbench } from './Workbench';

export function GraphEditor({ doc, active, target }: { doc: Doc; active: boolean; target?: Diagnostic }) {
  const { analysis, error } = useAnalysis(doc, active);
  if (analysis === undefined) return <p className="graph-note">{error}</p>;
  return (
    <ReactFlowProvider>
      <Workbench doc={doc} analysis={analysis} active={active} warning={error} target={target} />
    </ReactFlowProvider>
  );
}
