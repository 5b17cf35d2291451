import { describe, expect, test } from "vitest";
import { HollowFile } from "../../src/source/hollow-file.js";
import { SourceCache } from "../../src/source/source-cache.js";

const FILLER = "a_long_name_that_makes_the_body_worth_leaving_out_of_the_parse".repeat(4);

async function hollowAround(name, path, text) {
  const [whole] = await new SourceCache().load([{ path, blob: "0" }], async () => [Buffer.from(text)]);
  const holdsName = (start, end) => whole.source.text.slice(start, end).includes(name);
  const hollow = HollowFile.of(whole, ({ headingStart, start, end }) =>
    holdsName(headingStart, start) ? "keep" : holdsName(start, end) ? "enter" : "empty",
  );
  return { whole, hollow };
}

const tokensOf = ({ file, definition: { start, end } }) =>
  file.source.tokens.filter(({ offset }) => start <= offset && offset < end).map(({ text }) => text);

const FILES = {
  "a.ts": `class A {\n  other() {\n    ${FILLER}();\n  }\n\n  wanted() {\n    if (x) {\n      go("é");\n    }\n  }\n}\n`,
  "a.py": `class A:\n    def other(\n        self,\n    ) -> int:\n        return """\nat the margin\n${FILLER}"""\n\n    def wanted(self):\n        go()\n`,
  "a.go": `package a\r\n\r\nfunc other() {\r\n\t${FILLER}()\r\n}\r\n\r\nfunc wanted() {\r\n\tgoOn()\r\n}\r\n`,
  "A.cs": `class A\n{\n    void Other()\n    {\n        ${FILLER}();\n    }\n\n    void wanted()\n    {\n        Go();\n    }\n}\n`,
  "a.rb": `class A\n  def other\n    ${FILLER}\n  end\n\n  def wanted\n    go\n  end\nend\n`,
};

describe("a hollow file", () => {
  test.each(Object.entries(FILES))("shows the function that is kept as the whole file does: %s", async (path, text) => {
    const { whole, hollow } = await hollowAround("wanted", path, text);
    const [kept, real] = [hollow.file, whole].map((file) => file.entitiesNamed("wanted")[0]);

    expect(hollow.file.source.text).not.toContain(FILLER);
    expect(tokensOf(kept)).toEqual(tokensOf(real));
    expect(hollow.isIntact(kept.definition)).toBe(true);
    expect(hollow.toWhole(kept.definition.start)).toBe(real.definition.start);
    expect(hollow.fromWhole(real.definition.end)).toBe(kept.definition.end);
  });

  test.each(Object.entries(FILES))("knows that an emptied function is not intact: %s", async (path, text) => {
    const { hollow } = await hollowAround("wanted", path, text);
    const emptied = hollow.file.entities.find(({ name }) => /other/i.test(name));

    expect(hollow.isIntact(emptied.definition)).toBe(false);
  });

  test("is refused when indentation misleads", async () => {
    const text = `function other() {\n  if (${FILLER}) {\n}\n}\n\nfunction wanted() {}\n`;

    expect((await hollowAround("wanted", "a.ts", text)).hollow).toBeUndefined();
  });
});
