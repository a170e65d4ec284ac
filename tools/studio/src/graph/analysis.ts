import { useEffect, useState } from 'react';
import { call } from '../api';
import { onSaved, openDocument, type Doc } from '../documents';
import { parseJson } from '../json/parse';
import { printJson } from '../json/print';
import type { JsonObject } from '../json/value';
import type { Catalogue } from './model/catalogue';
import { placeProblems, type Findings, type Problems, type Use } from './model/findings';
import { readGraph, type Graph } from './model/graph';
import { calleeOf } from './model/paths';
import type { Context } from './model/ports';

export type Reader = (file: string) => Promise<JsonObject>;

/** With its unsaved edits. */
export const readDocument: Reader = async (file) => (await openDocument(file)).value;

/** All graphs that this one runs. The compiler reports those that cannot be read. */
export async function loadCallees(file: string, json: JsonObject, read: Reader): Promise<Map<string, Graph>> {
  const graphs = new Map([[file, readGraph(json)]]);
  const tried = new Set([file]);
  for (const [caller, graph] of graphs) {
    for (const node of graph.nodes.values()) {
      const callee = calleeOf(caller, node);
      if (callee === undefined || tried.has(callee) || !callee.endsWith('.json')) continue;
      tried.add(callee);
      const value = await read(callee).catch(() => undefined);
      if (value !== undefined) graphs.set(callee, readGraph(value));
    }
  }
  graphs.delete(file);
  return graphs;
}

export async function loadCatalogue(file: string): Promise<Catalogue> {
  const { text } = await call<{ text: string }>('catalogue', { path: file });
  return parseJson(text) as Catalogue;
}

/** Has the server compile `json` as the file `file`. */
export async function compile(file: string, json: JsonObject, read = readDocument) {
  const callees = await loadCallees(file, json, read);
  const values = [[file, json] as const, ...[...callees].map(([name, graph]) => [name, graph.json] as const)];
  const texts = Object.fromEntries(values.map(([name, value]) => [name, printJson(value)]));
  return { callees, findings: await call<Findings>('graph/analyse', { path: file, texts }) };
}

/** Counts the changes to files, whoever made them. */
export function useSaves(): number {
  const [saves, setSaves] = useState(0);
  useEffect(() => onSaved(() => setSaves((count) => count + 1)), []);
  return saves;
}

export interface Analysis {
  readonly context: Context;
  readonly problems: Problems;
  /** The graph that was compiled, which may be a few keystrokes old, and its uses of variables. */
  readonly graph: Graph;
  readonly uses: readonly Use[];
}

const typingPause = 60;

/** What the compiler last said of the document. */
export function useAnalysis(doc: Doc, active: boolean): { analysis?: Analysis; error?: string } {
  const [state, setState] = useState<{ analysis?: Analysis; error?: string }>({});
  const saves = useSaves();
  const { path } = doc;
  const { nodes = null, links, variables } = doc.value;
  const [catalogue, setCatalogue] = useState<Catalogue>();
  useEffect(() => {
    let isWanted = true;
    loadCatalogue(path).then(
      (loaded) => isWanted && setCatalogue(loaded),
      (error: Error) => isWanted && setState((old) => ({ ...old, error: error.message })),
    );
    return () => void (isWanted = false);
  }, [path, saves]);
  useEffect(() => {
    if (!active || catalogue === undefined) return;
    let isWanted = true;
    const json = { nodes, ...(links !== undefined && { links }), ...(variables !== undefined && { variables }) };
    const graph = readGraph(json);
    const timer = setTimeout(() => {
      compile(path, json).then(
        ({ callees, findings }) => {
          const [context, problems] = [{ file: path, catalogue, callees }, placeProblems(path, graph, findings)];
          if (isWanted) setState({ analysis: { context, problems, graph, uses: findings.uses } });
        },
        (error: Error) => isWanted && setState((old) => ({ ...old, error: error.message })),
      );
    }, typingPause);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, nodes, links, variables, catalogue, active]);
  return state;
}
