import { ask } from '../shell/dialogs';

/** Runs an edit, and shows the reason if it is refused or fails. */
export async function explainFailure(title: string, edit: () => Promise<void>) {
  try {
    await edit();
  } catch (error) {
    await ask({ title, text: error instanceof Error ? error.message : String(error), choices: ['OK'] });
  }
}
