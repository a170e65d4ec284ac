import { useState } from 'react';

import { type ApiError, useCall } from '../api';

/** A command file, which may be unsaved. */
export interface Source {
  path: string;
  text: string;
}

export interface Entry {
  name: string;
  command: string;
  window: number;
  buffer: number;
  priority: number;
}

interface Description {
  buttons: string[];
  commands: Entry[];
}

/** What the source compiles to; while it has errors, what it last did. */
export function useDescription(source: Source): Description & { error?: ApiError } {
  const { data, error } = useCall<Description>('input/describe', source);
  const [good, setGood] = useState<Description>({ buttons: [], commands: [] });
  if (data && data !== good) setGood(data);
  return { ...good, error };
}
