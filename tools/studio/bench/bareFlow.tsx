import { ReactFlow, type Edge, type Node } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { createRoot } from 'react-dom/client';

// The reference for the drag benchmark: React Flow as it comes, with its default nodes and edges.
const { nodes, edges } = JSON.parse(document.body.dataset.graph ?? '') as { nodes: Node[]; edges: Edge[] };
createRoot(document.body.appendChild(document.createElement('div'))).render(
  <div style={{ width: 960, height: 750 }}>
    <ReactFlow defaultNodes={nodes} defaultEdges={edges} minZoom={0.05} fitView />
  </div>,
);
