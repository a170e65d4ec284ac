import { Spline, type LucideIcon } from 'lucide-react';

interface ToolProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly help: string;
  readonly onClick: () => void;
  readonly disabled?: boolean;
  readonly pressed?: boolean;
}

export function Tool({ icon: Icon, label, help, onClick, disabled, pressed }: ToolProps) {
  return (
    <button className="graph-tool" title={help} onClick={onClick} disabled={disabled} aria-pressed={pressed}>
      <Icon size={15} />
      {label}
    </button>
  );
}

export function TransitionsTool(props: { help: string; pressed: boolean; onClick: () => void }) {
  return <Tool icon={Spline} label="Transitions" {...props} />;
}

export function Legend() {
  return (
    <div className="graph-legend">
      <span title="A pulse at one moment">
        <i className="event" /> event
      </span>
      <span title="The states that it begins end when it closes">
        <i className="scope" /> scope
      </span>
    </div>
  );
}
