import { useEffect, useState } from 'react';

/** The size of the element that gets `measure` as its ref, as it was when it was last visible. */
export function useSize() {
  const [element, measure] = useState<HTMLElement | null>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const { width, height } = element.getBoundingClientRect();
      if (width > 0 && height > 0) setSize({ width, height });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return { size, measure };
}
