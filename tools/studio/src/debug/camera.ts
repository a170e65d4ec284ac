import { clamp } from './names';
import type { Box } from './protocol';

/** What the stage must show, and the stage's shape. */
export interface Camera {
  focus: Box | null;
  aspect: number;
}

const limit = 2 ** 28;

const middleOf = ([left, bottom, right, top]: Box) => [(left + right) / 2, (bottom + top) / 2] as const;

function around(x: number, y: number, width: number, height: number): Box {
  const edge = (value: number) => Math.round(clamp(value, -limit, limit) * 1e6) / 1e6;
  return [edge(x - width / 2), edge(y - height / 2), edge(x + width / 2), edge(y + height / 2)];
}

/** The focus, widened to the stage's shape. */
export function visibleBox(focus: Box, aspect: number): Box {
  const width = Math.max(focus[2] - focus[0], (focus[3] - focus[1]) * aspect, 0.01);
  return around(...middleOf(focus), width, width / aspect);
}

export function moved(box: Box, x: number, y: number): Box {
  return [box[0] + x, box[1] + y, box[2] + x, box[3] + y];
}

/** Larger by `factor`, with the point (x, y) staying where it is. */
export function scaled(box: Box, factor: number, [x, y] = middleOf(box)): Box {
  const [middleX, middleY] = middleOf(box);
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  if (width * factor > limit || (factor < 1 && width * factor < 0.01)) return box;
  return around(x + (middleX - x) * factor, y + (middleY - y) * factor, width * factor, height * factor);
}

/** The same camera if it shows the middle of `target`; otherwise one that is centred on that. */
export function following(camera: Camera, target: Box): Camera {
  if (!camera.focus) return camera;
  const [left, bottom, right, top] = visibleBox(camera.focus, camera.aspect);
  const [x, y] = middleOf(target);
  const [fromX, fromY] = middleOf(camera.focus);
  const shows = x >= left && x <= right && y >= bottom && y <= top;
  return shows ? camera : { ...camera, focus: moved(camera.focus, x - fromX, y - fromY) };
}
