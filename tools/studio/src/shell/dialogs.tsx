import { type ReactNode, useState } from 'react';

import { Store, useStore } from '../store';

const waiting = new Store<readonly { id: number; view: ReactNode }[]>([]);
let lastId = 0;

/** Shows a modal dialog, once those before it are answered. Escape gives null. */
export function showDialog<T>(
  title: string,
  body: (answer: (value: T | null) => void) => ReactNode,
): Promise<T | null> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const focused = document.activeElement;
    const answer = (value: T | null) => {
      document.querySelector('dialog')?.close();
      waiting.set(waiting.get().filter((dialog) => dialog.id !== id));
      if (focused instanceof HTMLElement) focused.focus();
      resolve(value);
    };
    const show = (dialog: HTMLDialogElement | null) => {
      dialog?.showModal();
      dialog?.querySelector('input')?.select();
    };
    const view = (
      // Keys that are typed here are not for the editor behind.
      <dialog
        key={id}
        ref={show}
        aria-label={title}
        onCancel={() => answer(null)}
        onKeyDown={(event) => event.stopPropagation()}
      >
        <h2>{title}</h2>
        {body(answer)}
      </dialog>
    );
    waiting.set([...waiting.get(), { id, view }]);
  });
}

export function Dialogs() {
  return useStore(waiting)[0]?.view;
}

interface Question<Choice> {
  title: string;
  text: string;
  /** Shown as code. */
  detail?: string;
  /** The first has the focus, so it should be the harmless one. */
  choices: readonly Choice[];
}

export function ask<const Choice extends string>({ title, text, detail, choices }: Question<Choice>) {
  return showDialog<Choice>(title, (answer) => (
    <>
      <p>{text}</p>
      {detail && <pre>{detail}</pre>}
      <footer>
        {choices.map((choice, index) => (
          <button key={choice} className={index === choices.length - 1 ? 'primary' : ''} onClick={() => answer(choice)}>
            {choice}
          </button>
        ))}
      </footer>
    </>
  ));
}

interface TextQuestion {
  title: string;
  label: string;
  initial?: string;
  /** Says what is wrong with an answer, if anything. */
  problem?: (text: string) => string | undefined;
}

function TextForm({ question, answer }: { question: TextQuestion; answer: (text: string | null) => void }) {
  const [text, setText] = useState(question.initial ?? '');
  const problem = text === '' ? undefined : question.problem?.(text);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        answer(text);
      }}
    >
      <label className="field">
        <span>{question.label}</span>
        <input value={text} spellCheck={false} onChange={(event) => setText(event.target.value)} />
      </label>
      {problem && <p className="error-text">{problem}</p>}
      <footer>
        <button type="button" onClick={() => answer(null)}>
          Cancel
        </button>
        <button className="primary" disabled={text === '' || problem !== undefined}>
          OK
        </button>
      </footer>
    </form>
  );
}

export function askText(question: TextQuestion): Promise<string | null> {
  return showDialog<string>(question.title, (answer) => <TextForm question={question} answer={answer} />);
}
