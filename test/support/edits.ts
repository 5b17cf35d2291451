import { reportOn } from "./report.js";

const MANIFESTS = {
  "go.mod": "module example.com/m\n\ngo 1.22\n",
  "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\npublish = false\n',
};

// `«old¦new»` in a path or a text.
const EDIT = /«([^¦]*)¦([^»]*)»/g;

/** The report on files in which the edits are written in place, as `return «1¦2»`. */
export function reportOnEdits(files: Record<string, string>) {
  const side = (pick: string) =>
    Object.fromEntries(Object.entries(files).map((entry) => entry.map((part) => part.replace(EDIT, pick))));
  const [before, after] = [side("$1"), side("$2")];
  const removed = Object.fromEntries(Object.keys(before).map((path) => [path, null]));
  return reportOn({ ...MANIFESTS, ...before }, { ...removed, ...after });
}

/** The names of the symbols that those edits modify, sorted. */
export async function modifiedBy(files: Record<string, string>) {
  const { symbols } = await reportOnEdits(files);
  const changed = symbols.filter(({ change }) => ["modified", "added", "removed"].includes(change));
  return changed
    .map(({ name }) => name)
    .sort()
    .join(" ");
}

/** Two parts of a text that change places. */
export function swap(first: string, second: string) {
  return `«${first}\n${second}¦${second}\n${first}»\n`;
}
