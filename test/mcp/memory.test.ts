import { expect, test } from "vitest";
import { Workspace } from "../../src/analysis/queries/workspace.js";
import { Repository } from "../../src/git/repository.js";
import { loadFiles } from "../../src/graph/codebase.js";
import { TestRepository } from "../support/repository.js";

const code = (factor: number) => `export function scale(cents: number) {\n  return cents * ${factor};\n}\n`;
const record = (title: string) => `---\nstatus: accepted\n---\n# ${title}\n\n## Decision\n\nRound at the end.\n`;

test("after an edit, the server lets go of earlier drafts of records and of tokens outside the change", async () => {
  const repository = new TestRepository({ "parsed.ts": code(1), "compared.ts": code(2), "edited.ts": code(3) });
  const workspace = new Workspace(await Repository.open(repository.dir), undefined);
  async function saveDraft(title: string) {
    repository.write({ "edited.ts": code(4), "docs/adr/0001-round.md": record(title) });
    const state = await workspace.now();
    await state.draftAssessor();
    return loadFiles(workspace.sources, state.view.change.head, ["parsed.ts", "compared.ts", "edited.ts"]);
  }

  const before = await saveDraft("Round once");
  const [parsed, ...compared] = before;
  expect(parsed.entities).not.toEqual([]);
  for (const { source } of compared) source.parseInFull();
  const after = await saveDraft("Round tax once");

  expect(after.filter((file) => before.includes(file)).map(({ path }) => path)).toEqual(["parsed.ts", "edited.ts"]);
  expect(workspace.records.size).toBe(1);
});
