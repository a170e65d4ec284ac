import { useEffect, useRef, useState } from 'react';

import { ApiError, call } from '../api';
import type { Frame, FrameRequest } from './protocol';

/**
 * The latest frame that has arrived. One request is under way at a time and only the newest waits, so scrubbing never
 * queues up work. A new `version` asks the same again.
 */
export function useFrame(request: FrameRequest, version: string, onFrame: (frame: Frame, asked: FrameRequest) => void) {
  const key = JSON.stringify([request, version]);
  const [answer, setAnswer] = useState<{ key: string; frame?: Frame; error?: ApiError }>();
  const wanted = useRef({ key, request, onFrame });
  const busy = useRef(false);

  useEffect(() => {
    wanted.current = { key, request, onFrame };
  });

  useEffect(() => {
    const catchUp = async () => {
      busy.current = true;
      for (let asked = ''; asked !== wanted.current.key;) {
        const now = wanted.current;
        asked = now.key;
        try {
          const frame = await call<Frame>('debug/frame', now.request);
          setAnswer({ key: now.key, frame });
          wanted.current.onFrame(frame, now.request);
        } catch (cause) {
          setAnswer((old) => ({ key: now.key, frame: old?.frame, error: ApiError.of(cause) }));
        }
      }
      busy.current = false;
    };
    if (!busy.current) void catchUp();
  }, [key]);

  const pending = answer?.key !== key;
  return { frame: answer?.frame, error: pending ? undefined : answer.error, pending };
}
