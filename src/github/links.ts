import type { RepositoryName } from "./client.js";

export interface RepositoryLinks {
  file(commit: string, path: string, line?: number): string;
  commit(id: string): string;
}

/** None leads to an issue, which would get a "mentioned this" entry from every pull request that quotes its fix. */
export function repositoryLinks(serverUrl: string, { owner, repo }: RepositoryName): RepositoryLinks {
  const home = `${serverUrl}/${owner}/${repo}`;
  return {
    file(commit, path, line) {
      // A rendered document has no line anchors.
      const anchor = line === undefined ? "" : `${RENDERED.test(path) ? "?plain=1" : ""}#L${line}`;
      return `${home}/blob/${commit}/${path.split("/").map(encodeSegment).join("/")}${anchor}`;
    },
    commit: (id) => `${home}/commit/${id}`,
  };
}

const RENDERED = /\.(?:md|mdx|markdown|rst|adoc|asciidoc)$/i;

/** Parentheses would end a Markdown link. */
function encodeSegment(segment: string): string {
  const wellFormed = Buffer.from(segment).toString();
  return encodeURIComponent(wellFormed).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}
