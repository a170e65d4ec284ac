import { useCallback, useEffect, useRef, useState } from 'react';

import { ApiError, call } from '../api';
import type { Status, Subject } from './protocol';

export interface Run {
  session: number;
  subject: Subject;
  status: Status;
}

const pollMs = 300;

function close(session: number): void {
  // If the server is gone, so is the session.
  call('debug/close', { session }).catch(() => undefined);
}

/** One session on the server. While `active`, it keeps that simulating and looking for edits. */
export function useRun(active: boolean) {
  const [run, setRun] = useState<Run>();
  const [lost, setLost] = useState<ApiError>();
  const latest = useRef(0);
  const session = run?.session;

  /** If it fails, the present run stays. */
  const open = useCallback(async (subject: Subject) => {
    const turn = ++latest.current;
    const opened = await call<{ session: number; status: Status }>('debug/open', subject);
    if (turn !== latest.current) return close(opened.session);
    setRun({ ...opened, subject });
    setLost(undefined);
  }, []);

  const work = useCallback(
    async (acceptEdit: boolean) => {
      const status = await call<Status>('debug/work', { session, acceptEdit });
      setRun((old) =>
        old && old.session === session && JSON.stringify(old.status) !== JSON.stringify(status)
          ? { ...old, status }
          : old,
      );
      return status;
    },
    [session],
  );

  useEffect(() => (session === undefined ? undefined : () => close(session)), [session]);

  useEffect(() => {
    if (session === undefined || !active) return;
    let live = true;
    const poll = async () => {
      while (live) {
        const { finished } = await work(false);
        await new Promise((resume) => setTimeout(resume, finished ? pollMs : 0));
      }
    };
    poll().catch((cause) => live && setLost(ApiError.of(cause)));
    return () => {
      live = false;
    };
  }, [session, active, work]);

  return { run, lost, open, acceptEdit: () => work(true) };
}
