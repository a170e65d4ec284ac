import {
  BookOpen,
  Box,
  Braces,
  CircleDot,
  Clapperboard,
  Film,
  Gamepad2,
  LayoutGrid,
  ListOrdered,
  type LucideIcon,
  Network,
  Save,
  Workflow,
} from 'lucide-react';

import type { FileKind } from '../api';

const icons: Record<FileKind, [LucideIcon, string]> = {
  graph: [Workflow, 'blue'],
  machine: [CircleDot, 'violet'],
  commands: [Gamepad2, 'amber'],
  mugen: [Gamepad2, 'amber'],
  trace: [ListOrdered, 'amber'],
  entity: [Box, 'teal'],
  tree: [Network, 'green'],
  timeline: [Clapperboard, 'green'],
  catalogue: [BookOpen, 'text-faint'],
  map: [LayoutGrid, 'teal'],
  tileset: [LayoutGrid, 'text-faint'],
  template: [Box, 'text-faint'],
  json: [Braces, 'text-faint'],
  replay: [Film, 'pink'],
  save: [Save, 'pink'],
};

export function KindIcon({ kind }: { kind: FileKind }) {
  const [Icon, colour] = icons[kind];
  return <Icon style={{ color: `var(--${colour})` }} />;
}
