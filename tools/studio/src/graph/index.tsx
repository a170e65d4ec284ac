import type { EditorProps } from '../shell/FileView';
import { TextEditor } from '../shell/TextEditor';

export function GraphEditor({ doc }: EditorProps) {
  return <TextEditor doc={doc} />;
}
