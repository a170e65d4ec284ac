/** A set of keys as the server has it: up, down, left and right in bits 0 to 3, then the buttons. */
export type Pad = number;

export const directionNames = ['up', 'down', 'left', 'right'];
export const buttonBit = (index: number): Pad => 16 << index;

const [up, down, left, right] = [1, 2, 4, 8];
const directionKeys = [
  ['KeyW', 'ArrowUp'],
  ['KeyS', 'ArrowDown'],
  ['KeyA', 'ArrowLeft'],
  ['KeyD', 'ArrowRight'],
];
/** One for each button that a pad can have. The first six are Duel's. */
export const buttonKeys = [...'UIOJKL1234567890YHPNMBVC'];

/** `code` is a key's place on the keyboard, whatever the layout. */
export function padOfKey(code: string): Pad {
  const direction = directionKeys.findIndex((codes) => codes.includes(code));
  const button = buttonKeys.indexOf(code.replace(/^(Key|Digit)/, ''));
  return direction >= 0 ? 1 << direction : button >= 0 ? buttonBit(button) : 0;
}

/** In the browser's standard mapping: the d-pad, then X, Y, RB, A, B, LB, Start, Select and the triggers. */
const gamepadButtons = [12, 13, 14, 15, 2, 3, 5, 0, 1, 4, 9, 8, 6, 7];
const deadZone = 0.5;
/** Clockwise from the right. */
const sectors = [right, down | right, down, down | left, left, up | left, up, up | right];

export function padOfGamepad({ buttons, axes: [x = 0, y = 0] }: Gamepad): Pad {
  const stick = Math.hypot(x, y) < deadZone ? 0 : (sectors.at(Math.round((Math.atan2(y, x) * 4) / Math.PI)) ?? 0);
  return gamepadButtons.reduce((pad, button, bit) => (buttons[button]?.pressed ? pad | (1 << bit) : pad), stick);
}

/** Right and down are positive. */
export function stickOf(pad: Pad): { x: number; y: number } {
  const axis = (less: Pad, more: Pad) => Number((pad & more) !== 0) - Number((pad & less) !== 0);
  return { x: axis(left, right), y: axis(up, down) };
}
