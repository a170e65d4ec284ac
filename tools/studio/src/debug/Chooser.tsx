import { Bot } from 'lucide-react';
import { useState } from 'react';

import { KindIcon } from '../shell/KindIcon';
import { openDebugger, useFiles, useInfo } from '../shell/workspace';
import { NumberBox } from './controls';
import type { Subject } from './protocol';

/** What there is to debug. */
export function Chooser({ onOpen }: { onOpen: (subject: Subject) => void }) {
  const { game, replay } = useInfo();
  const files = useFiles();
  const [seed, setSeed] = useState<number>();

  const listOf = (kinds: readonly string[], otherwise: string) => {
    const found = files.filter((file) => kinds.includes(file.kind));
    return (
      <div className="debug-scroll">
        {found.length === 0 && <p className="hint">{otherwise}</p>}
        {found.map(({ path, kind }) => (
          <button key={path} className="row" onClick={() => openDebugger(path)}>
            <KindIcon kind={kind} /> <span>{path}</span>
          </button>
        ))}
      </div>
    );
  };

  return (
    <div className="debug-chooser">
      <h2>What would you like to debug?</h2>
      <div>
        {game !== null && (
          <section aria-label="A match">
            <h3>A match</h3>
            <p>The bots play once. After each edit that you save, their input is played again.</p>
            <footer>
              <button className="primary" onClick={() => onOpen({ kind: 'match', seed })}>
                <Bot /> Let the bots play
              </button>
              <NumberBox label="Seed" value={seed} least={0} most={2e9} onChange={setSeed} />
            </footer>
          </section>
        )}
        <section aria-label="A recording">
          <h3>A recording</h3>
          {game === null ? (
            <p>
              Replays and desync dumps need their game’s rules: run <code>GAME studio F.replay</code>.
            </p>
          ) : (
            <>
              <p>A replay, a save, or both saves of a desync dump.</p>
              {replay !== null && (
                <button className="row" onClick={() => onOpen({ kind: 'given' })}>
                  <KindIcon kind="replay" /> <span>{replay}</span>
                </button>
              )}
              {listOf(['replay', 'save'], `None is in the content folder. Name one: ${game} studio F.replay`)}
            </>
          )}
        </section>
        <section aria-label="A graph alone">
          <h3>A graph alone</h3>
          <p>On one empty entity, with inputs that you set.</p>
          {listOf(['graph'], 'The content folder has no graph.')}
        </section>
      </div>
    </div>
  );
}
