import { useEffect, useState } from 'react';

import { call } from '../api';
import { onSaved } from '../documents';
import { parseJson } from '../json/parse';
import { asObject, type JsonObject } from '../json/value';

/** The sections of the file's catalogue, such as `states` and `guards`, each from a type's name to its shape. */
export function useTypes(path: string): JsonObject {
  const [types, setTypes] = useState<JsonObject>({});
  useEffect(() => {
    const load = () =>
      void call<{ text: string }>('catalogue', { path })
        .then(({ text }) => setTypes(asObject(asObject(parseJson(text)).catalogue)))
        // The file's check reports what is wrong with the catalogue.
        .catch(() => setTypes({}));
    load();
    return onSaved((saved) => saved.endsWith('catalogue.json') && load());
  }, [path]);
  return types;
}
