import { useEffect, useState } from 'react';

export interface Diagnostic {
  message: string;
  /** Empty if it is not known, as are a line or column of 0. */
  file: string;
  line: number;
  column: number;
  severity: 'error' | 'warning';
}

/** `FILE:LINE:COLUMN: cause`, without the parts that are not known. */
export function diagnosticText({ file, line, column, message }: Diagnostic): string {
  return [[file, line, column].filter(Boolean).join(':'), message].filter(Boolean).join(': ');
}

export class ApiError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(diagnosticText).join('\n'));
  }

  static of(cause: unknown): ApiError {
    if (cause instanceof ApiError) return cause;
    const message = cause instanceof Error ? cause.message : String(cause);
    return new ApiError([{ message, file: '', line: 0, column: 0, severity: 'error' }]);
  }
}

async function post<T>(route: string, body: string): Promise<T> {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const response = await fetch(`/api/${route}?token=${encodeURIComponent(token)}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body,
  }).catch(() => {
    throw ApiError.of('The studio’s program does not answer. Is it still running?');
  });
  if (response.ok) return (await response.json()) as T;
  if (response.headers.get('Content-Type') === 'application/json')
    throw new ApiError(((await response.json()) as { diagnostics: Diagnostic[] }).diagnostics);
  if (response.status === 413) throw ApiError.of('That is too large for the studio: a request may have 8 MiB.');
  throw ApiError.of((await response.text()) || response.statusText);
}

/** Asks the server. Throws an `ApiError`. */
export function call<T>(route: string, request: object = {}): Promise<T> {
  return post(route, JSON.stringify(request));
}

export interface Answer<T> {
  /** While a newer request is pending, this and `error` are still the last one's. */
  data?: T;
  error?: ApiError;
  pending: boolean;
}

/** Asks again whenever the request's content changes and has then stood for `delayMs`. With null it asks nothing. */
export function useCall<T>(route: string, request: object | null, delayMs = 0): Answer<T> {
  const body = request && JSON.stringify(request);
  const [answer, setAnswer] = useState<{ route: string; body: string; data?: T; error?: ApiError }>();
  useEffect(() => {
    if (body === null) return;
    let wanted = true;
    const timer = setTimeout(() => {
      post<T>(route, body).then(
        (data) => wanted && setAnswer({ route, body, data }),
        (error) => wanted && setAnswer({ route, body, error: ApiError.of(error) }),
      );
    }, delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [route, body, delayMs]);
  if (body === null) return { pending: false };
  return { data: answer?.data, error: answer?.error, pending: answer?.body !== body || answer.route !== route };
}

export type FileKind =
  | 'graph'
  | 'machine'
  | 'commands'
  | 'mugen'
  | 'trace'
  | 'timeline'
  | 'tree'
  | 'entity'
  | 'catalogue'
  | 'map'
  | 'tileset'
  | 'template'
  | 'json'
  | 'replay'
  | 'save';

export interface FileText {
  /** With `\n` line ends, whatever the file has. */
  text: string;
  /** Stands for the file's bytes. */
  version: string;
  kind: FileKind;
}

export function readFile(path: string): Promise<FileText> {
  return call('files/read', { path });
}
