import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Codebase } from "../../src/graph/codebase.js";
import type { Use } from "../../src/graph/search/use-search.js";
import { lastName } from "../../src/languages/expression.js";
import type { SourceFile } from "../../src/source/source-file.js";
import { PROJECT_ROOT } from "./bundle.js";
import { commitCodebase, describeUses, usesInWholeGraph, usesOnDemand } from "./codebase.js";

const MARK = /\^ (calls|in): (.*?)\s*(?:\*\/\}?|-->)?$/;

export function readFolder(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path))]));
}

/** Each mark, with the offset that it points at in the nearest line of code above. */
function marksIn(file: SourceFile) {
  const marks = [];
  let offset = 0;
  let codeLine = 0;
  for (const line of file.source.text.split("\n")) {
    const match = MARK.exec(line);
    if (match) marks.push({ kind: match[1], expected: match[2].split(", ").sort(), at: codeLine + match.index });
    else codeLine = offset;
    offset += line.length + 1;
  }
  return marks;
}

function targetsAt(codebase: Codebase, uses: Use[], file: SourceFile, at: number) {
  const { text } = file.source;
  const start = at - (/[\w$#]*$/.exec(text.slice(Math.max(0, at - 80), at))?.[0].length ?? 0);
  const references = file.source.references.filter(({ offset }) => offset >= start && offset <= at);
  const ids = uses.filter((use) => use.file === file && references.includes(use.reference)).map((use) => use.to.id);
  if (ids.length > 0) return [...new Set(ids)].sort();
  const named = references.filter(({ target }) => lastName(target, file.facts.definitions));
  return [named.some((reference) => codebase.searchFor(file).resolve(file, reference).possible) ? "possible" : "none"];
}

/**
 * Checks each project in `fixtures/languages/LANGUAGE/` against the marks in its comments.
 * `^ calls: ID, ID` lists every symbol that the name above leads to, by any kind of edge; `none` is
 * no symbol, and `possible` a call on an unknown receiver. `^ in: ID` is the symbol around that place.
 */
export function testLanguageFixtures(language: string) {
  const root = join(PROJECT_ROOT, "fixtures/languages", language);
  test.each(readdirSync(root))("%s resolves as its marks say, on demand and as a whole", async (project) => {
    const open = await commitCodebase(readFolder(join(root, project)));
    const codebase = await open();
    const uses = usesInWholeGraph(codebase);
    const marks = codebase.searches.flatMap(({ project }) =>
      project.files.flatMap((file) => marksIn(file).map((mark) => ({ file, ...mark }))),
    );
    expect(marks.length).toBeGreaterThan(0);
    for (const { file, kind, expected, at } of marks) {
      const actual = kind === "in" ? [file.symbolAt(at).id] : targetsAt(codebase, uses, file, at);
      expect.soft(actual, `${file.path}:${file.source.lineAt(at)}`).toEqual(expected);
    }
    expect(describeUses(usesOnDemand(await open()))).toEqual(describeUses(uses));
  });
}
