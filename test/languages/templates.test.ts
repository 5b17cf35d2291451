import { describe, expect, test } from "vitest";
import { brokenIn, changesIn, reportOn, symbolIn } from "../support/report.js";

const ANGULAR = {
  "package.json": '{ "dependencies": { "@angular/core": "20" } }',
  "card.ts": `import { Component } from "@angular/core";
@Component({ selector: "app-card", templateUrl: "./card.html" })
export class Card { fee() { return 1; } }`,
  "card.html": "<p>41 {{ fee() }}</p>\n",
  "page.ts": `import { Component } from "@angular/core";
@Component({ template: "<app-card />" })
export class Page {}`,
};

const PAGE = '<script setup>\nimport Card from "./Card.vue";\n</script>\n<template><Card /></template>\n';

const MAPPER = {
  "src/main/java/desk/LoanMapper.java": "package desk;\ninterface LoanMapper { int purge(); int count(); }\n",
  "src/main/java/desk/Loans.java":
    "package desk;\nclass Loans { LoanMapper m; void tidy() { m.purge(); } void size() { m.count(); } }\n",
  "src/main/resources/LoanMapper.xml": `<mapper namespace="desk.LoanMapper">
  <delete id="purge">DELETE FROM loan WHERE age > 41</delete>
  <select id="count">SELECT count(*) FROM loan</select>
</mapper>`,
};

describe("an edit to a template", () => {
  test.each([
    ["Angular", ANGULAR, "card.html#card.html", ["Card", "Page"]],
    ["Vue", { "Card.vue": "<template><p>41</p></template>\n", "Page.vue": PAGE }, "Card.vue#default", ["default"]],
    [
      "Vue with options",
      { "Card.vue": "<template><p>41</p></template>\n<script>export default {};</script>\n", "Page.vue": PAGE },
      "Card.vue#default",
      ["default"],
    ],
    [
      "a statement of Vue's setup",
      { "Card.vue": "<script setup>\nwatch(41);\n</script>\n<template><p /></template>\n", "Page.vue": PAGE },
      "Card.vue#default",
      ["default"],
    ],
    [
      "Django",
      {
        "manage.py": "",
        "templates/row.html": "<p>41</p>\n",
        "templates/list.html": '{% include "row.html" %}\n',
        "views.py": 'def loans(request):\n    return render(request, "list.html")\n',
      },
      "templates/row.html#row.html",
      ["list.html", "loans"],
    ],
    ["Razor", { "Card.razor": "<p>41</p>\n", "Page.razor": "<Card />\n" }, "Card.razor#Card.razor", ["Page.razor"]],
    ["MyBatis", MAPPER, "src/main/resources/LoanMapper.xml#LoanMapper.purge", ["tidy"]],
  ])("reaches its users in %s", async (_, files, id, callers) => {
    const [path] = id.split("#");
    const report = await reportOn(files, { [path]: files[path].replace("41", "42") });
    expect(changesIn(report)).toEqual({ [id]: "modified" });
    expect(symbolIn(report, id).callers.map(({ name }) => name)).toEqual(callers);
  });

  test("is cosmetic when only its layout and comments differ", async () => {
    const report = await reportOn(ANGULAR, { "card.html": "<!-- The fee -->\n<p>\n  41 {{fee()}}\n</p>\n" });
    expect(changesIn(report)).toEqual({ "card.html#card.html": "cosmetic" });
  });

  test("is a change when it moves spaces that a page shows", async () => {
    const report = await reportOn(
      { ...ANGULAR, "card.html": "<pre>a\n b</pre>" },
      { "card.html": "<pre>a\n  b</pre>" },
    );
    expect(changesIn(report)).toEqual({ "card.html#card.html": "modified" });
  });

  test("does not reach a component's users from its styles", async () => {
    const card = "<template><p /></template>\n<style>p { margin: 41px; }</style>\n";
    const report = await reportOn({ "Card.vue": card, "Page.vue": PAGE }, { "Card.vue": card.replace("41", "42") });
    expect(changesIn(report)).toEqual({ "Card.vue#<module>": "modified" });
  });

  test("is not read as one in a project without the framework", async () => {
    const report = await reportOn({ ...ANGULAR, "package.json": "{}" }, { "card.html": "<p>42</p>\n" });
    expect(report.files[0].kind).not.toBe("source");
  });
});

test("a method that an Angular template still calls is a broken caller", async () => {
  const report = await reportOn(ANGULAR, { "card.ts": ANGULAR["card.ts"].replace("fee() { return 1; }", "") });
  expect(brokenIn(report)).toEqual(["card.html:1"]);
});

test("an import that Nuxt makes by itself can be dropped", async () => {
  const use = "export const useFee = () => ref(1);\n";
  const before = {
    "nuxt.config.ts": "export default {};\n",
    "composables/fee.ts": `import { ref } from "vue";\n${use}`,
  };
  expect(brokenIn(await reportOn(before, { "composables/fee.ts": use }))).toEqual([]);
});
