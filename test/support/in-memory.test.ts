import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/git/snapshot.js";
import { reportOn, reportOnRepository } from "./report.js";
import { TestRepository } from "./repository.js";
import { price } from "./shop.js";

test("a change in memory gets the report of the same change in git, apart from the commits' ids", async () => {
  const before = {
    "src/price.ts": price(10),
    "src/cart.ts": 'import { toCents } from "./price";\nexport const total = () => toCents(1);\n',
    "src/round.ts": "export const round = (value: number) => value;\n",
    "src/old.ts": "export const kept = 1;\n",
    "src/huge.ts": " ".repeat(MAX_FILE_BYTES + 1),
  };
  const edits = {
    "src/price.ts": price(100),
    "src/round.ts": null,
    "src/old.ts": null,
    "src/new.ts": before["src/old.ts"],
  };
  const landed = { "docs/adr/0001-cents.md": "---\nstatus: accepted\npaths: [src/price.ts]\n---\n# Use cents\n" };
  const repository = new TestRepository(before);
  repository.commit("Land a decision", landed);
  repository.git("checkout", "--quiet", "-b", "topic", "main^");
  repository.write(edits);

  const { base, mergeBase, ...inMemory } = await reportOn(before, edits, { landed });
  expect(base).not.toBe(mergeBase);
  expect(inMemory.symbols.flatMap(({ decisions }) => decisions)).not.toEqual([]);
  expect(await reportOnRepository(repository)).toEqual({
    ...inMemory,
    base: expect.any(String),
    mergeBase: expect.any(String),
  });
});
