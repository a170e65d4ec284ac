import { buttonBit, buttonKeys, type Pad, stickOf } from './keys';

/** An arcade stick that follows the player's hands, and names the keyboard's keys. */
export function PadView({ pad, buttons }: { pad: Pad; buttons: readonly string[] }) {
  const { x, y } = stickOf(pad);
  const reach = x !== 0 && y !== 0 ? 18 : 25;
  return (
    <div className="lab-pad">
      <div className="lab-stick">
        <svg viewBox="-50 -50 100 100" aria-hidden>
          <polygon points="0,-47 33,-33 47,0 33,33 0,47 -33,33 -47,0 -33,-33" />
          <circle r="19" cx={x * reach} cy={y * reach} className={x !== 0 || y !== 0 ? 'held' : ''} />
        </svg>
        <small>WASD or arrows</small>
      </div>
      {[buttons.slice(0, 6), buttons.slice(6)].map((group, row) => (
        <div key={row} className={row === 0 ? 'lab-buttons' : 'lab-spare'}>
          {group.map((name, index) => (
            <div key={name} className={pad & buttonBit(row * 6 + index) ? 'held' : ''}>
              <strong>{name}</strong>
              <small>{buttonKeys[row * 6 + index]}</small>
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
