import {
  Activity,
  ArrowRight,
  BellRing,
  Box,
  ChartGantt,
  Circle,
  CircleDot,
  CircleQuestionMark,
  Dices,
  Equal,
  Gamepad2,
  GitBranch,
  Hourglass,
  Layers,
  ListOrdered,
  LogOut,
  Mail,
  MessageSquareText,
  Network,
  Play,
  Repeat,
  Snowflake,
  Sparkles,
  Timer,
  ToggleRight,
  Trash2,
  Workflow,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { lookUp, type NodeKind } from './model/catalogue';

const icons: Record<string, LucideIcon> = {
  Entry: Play,
  Exit: LogOut,
  Branch: GitBranch,
  RandomBranch: Dices,
  Switch: ToggleRight,
  Sequence: ListOrdered,
  ForEach: Repeat,
  Subgraph: Workflow,
  RunGraph: Workflow,
  Wait: Hourglass,
  WaitUntil: Hourglass,
  Repeat,
  Cooldown: Timer,
  Timeline: ChartGantt,
  SetVar: Equal,
  SetFields: Equal,
  Override: Layers,
  Log: MessageSquareText,
  StateMachine: Network,
  StateMachineState: CircleDot,
  StateMachineTransition: ArrowRight,
  ButtonHeld: Gamepad2,
  OnCommand: Gamepad2,
  OnMessage: Mail,
  EmitMessage: Mail,
  EmitCue: BellRing,
  HoldCue: BellRing,
  HoldComponent: Box,
  Spawn: Sparkles,
  SpawnDetached: Sparkles,
  Destroy: Trash2,
  Freeze: Snowflake,
};

const kindIcons: Record<string, LucideIcon> = { action: Zap, state: Activity, unknown: CircleQuestionMark };

/** A node has the colour of its kind, but all parts of a machine share one. */
export const tintOf = (type: string, kind: string) => (type.startsWith('StateMachine') ? 'machine state' : kind);

export function NodeIcon({ type, kind }: { type: string; kind: NodeKind | 'unknown' }) {
  const Icon = lookUp(icons, type) ?? kindIcons[kind] ?? Circle;
  return <Icon className="graph-icon" data-kind={tintOf(type, kind)} size={16} />;
}
