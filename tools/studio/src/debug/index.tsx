export function Debugger({ path, active }: { path: string | null; active: boolean }) {
  return <div hidden={!active}>{path}</div>;
}
