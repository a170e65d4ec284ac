import { ChevronRight } from 'lucide-react';
import { Fragment } from 'react';
import { graphTitle } from './model/paths';

/** The way from the outermost graph to the one that is shown, which is the last. */
export function Breadcrumbs({ files, onGo }: { files: readonly string[]; onGo: (depth: number) => void }) {
  return (
    <nav className="graph-crumbs" aria-label="Breadcrumbs">
      {files.map((file, depth) =>
        depth === files.length - 1 ? (
          <b key={depth} title={file} aria-current="page">
            {graphTitle(file)}
          </b>
        ) : (
          <Fragment key={depth}>
            <button title={file} onClick={() => onGo(depth)}>
              {graphTitle(file)}
            </button>
            <ChevronRight size={14} />
          </Fragment>
        ),
      )}
    </nav>
  );
}
