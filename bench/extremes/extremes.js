// The worst pull requests, each built for any size. The tests run them small and bench/limits.js large.
import { CHECK_INPUTS } from "./check-inputs.js";
import { NAMESAKES } from "./namesakes.js";
import { SIZES } from "./sizes.js";

/**
 * Each has a full `size`, and `build(size)` gives the commits of the base (`history`), the `edit`, and what the
 * report must then hold (`holds`). `titles` has the messages of those commits that are no fix, by position.
 */
export const EXTREMES = { ...SIZES, ...NAMESAKES, ...CHECK_INPUTS };

const FIRST_COMMIT_TIME = 1_767_225_600;

/** A `git fast-import` stream that puts the history on `main` and the edit on `topic`. `timeOf` is in seconds. */
export function importStream({ history, edit, titles = {}, timeOf = (n) => n * 60 }) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const write = ([path, text]) => (text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`);
  const commit = (branch, contents, n, from = "") =>
    [
      `commit refs/heads/${branch}\n`,
      `committer Test <test@example.com> ${FIRST_COMMIT_TIME + timeOf(n)} +0000\n`,
      data(titles[n] ?? `fix: wrong total in case ${n}`),
      from,
      ...Object.entries(contents).map(write),
    ].join("");
  const base = history.map((contents, n) => commit("main", contents, n));
  return base.join("") + commit("topic", edit, history.length, "from refs/heads/main\n");
}
