import { ReactFlowProvider } from '@xyflow/react';
import type { Doc } from '../documents';
import { useAnalysis } from './analysis';
import './graph.css';
import { Workbench } from './Workbench';

export function GraphEditor({ doc, active }: { doc: Doc; active: boolean }) {
  const { analysis, error } = useAnalysis(doc, active);
  if (analysis === undefined) return <p className="graph-note">{error}</p>;
  return (
    <ReactFlowProvider>
      <Workbench doc={doc} analysis={analysis} active={active} warning={error} />
    </ReactFlowProvider>
  );
}
