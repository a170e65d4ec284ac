import { useCallback, useLayoutEffect, useRef } from 'react';

/** A function that never changes, and calls the latest `handler`. */
export function useStable<Arguments extends unknown[], Result>(handler: (...args: Arguments) => Result) {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args: Arguments) => latest.current(...args), []);
}
