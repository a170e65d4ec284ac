import { useRef, useState } from 'react';

import { type Camera, following, scaled, visibleBox } from './camera';
import type { Listing } from './Entities';
import type { Frame, Owner } from './protocol';
import type { Stretch } from './Timeline';
import { useFrame } from './useFrame';
import type { Run } from './useRun';

interface Place {
  tick: number;
  stretch: Stretch;
  /** Without one the server chooses, and `onSelect` is told. */
  selected: Owner | undefined;
  onSelect: (owner: Owner) => void;
}

/** A tick's frame, with the list's filter and the stage's camera that shape it. */
export function useInspection({ session, status }: Run, { tick, stretch, selected, onSelect }: Place) {
  const [listing, setListing] = useState<Listing>({ filter: '', page: 0 });
  const [camera, setCamera] = useState<Camera>({ focus: null, aspect: 2 });
  const followed = useRef('');

  const onFrame = ({ stage, selected: shown, tick: shownTick }: Frame, hadView: boolean) => {
    if (selected === undefined) onSelect(shown.id);
    const bounds = stage?.bounds;
    if (bounds && !hadView) setCamera((old) => (old.focus ? old : { ...old, focus: scaled(bounds, 1.08) }));
    // Only when something has moved, so that the user can look elsewhere.
    const target = stage?.selectedBounds;
    const key = `${shown.id} ${shownTick}`;
    if (target && key !== followed.current) setCamera((old) => following(old, target));
    followed.current = key;
  };

  const lanesTo = stretch.from + stretch.length - 1;
  const view = camera.focus ? visibleBox(camera.focus, camera.aspect) : undefined;
  const answer = useFrame(
    { session, tick, selected, ...listing, view, lanesFrom: stretch.from, lanesTo },
    `${status.revision} ${Math.min(status.reached, lanesTo)}`,
    (frame, request) => onFrame(frame, request.view !== undefined),
  );
  return { ...answer, listing, setListing, camera, setCamera };
}
