import type { EditorProps } from '../shell/FileView';
import { TextEditor } from '../shell/TextEditor';

export function CommandEditor({ doc }: EditorProps) {
  return <TextEditor doc={doc} />;
}

export function InputLab({ active }: { active: boolean }) {
  return <div hidden={!active} />;
}
