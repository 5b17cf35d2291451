import { describe, expect, test } from "vitest";
import { decisionsOf, record, subject } from "./support.js";

const CENTS = "docs/adr/0007-money-in-cents.md";
const kinds = (decisions, target) => decisions.linksOf(target).map(({ link }) => link);

describe("declared scopes", () => {
  test("cover paths and symbols, less exclusions", async () => {
    const decisions = await decisionsOf(
      { [CENTS]: record("Cents", { front: "paths: src/billing", decision: "Amounts are integers. Always." }) },
      `decisions: {scopes: [{decision: ${CENTS}, symbols: [toCents, Ledger, "b.ts#only"], exclude: [src/billing/old/**, Ledger.debug], owners: ada, severity: critical}]}`,
    );
    expect(decisions.linksOf(subject("src/billing/a.ts#pay"))).toMatchObject([
      {
        path: CENTS,
        link: "confirmed",
        scored: true,
        severity: "critical",
        owners: ["@ada"],
        evidence: { file: CENTS, line: 12, text: "Amounts are integers." },
      },
    ]);
    for (const id of ["a.ts#toCents", "a.ts#Money.toCents(int)", "a.ts#Ledger.post", "b.ts#only"]) {
      expect(kinds(decisions, subject(id)), id).toEqual(["confirmed"]);
    }
    for (const id of ["src/billing/old/a.ts#toCents", "a.ts#Ledger.debug", "a.ts#only", "src/billings/a.ts#pay"]) {
      expect(kinds(decisions, subject(id)), id).toEqual([]);
    }
    expect(decisions.linksOfFile("src/billing/rates.json")).toHaveLength(1);
  });

  test("follow a symbol that is moved out of them", async () => {
    const decisions = await decisionsOf({ [CENTS]: record("Cents", { front: "paths: src/**\nexclude: src/old/**" }) });
    const versions = ["src/old/a.ts#pay", "src/a.ts#pay"].flatMap((id) => subject(id).versions);
    expect(kinds(decisions, { versions })).toEqual(["confirmed"]);
  });

  test("score only while the record is in force", async () => {
    const scoped = (status) => record("T", { status, front: "paths: src" });
    const decisions = await decisionsOf({
      "adr/1.md": scoped(""),
      "adr/2.md": scoped("Draft"),
      "adr/3.md": scoped("Rejected"),
    });
    expect(decisions.linksOfFile("src/a").map(({ scored }) => scored)).toEqual([true, false, false]);
  });

  test("say so when they name no record", async () => {
    const decisions = await decisionsOf({ [CENTS]: record("Cents") }, "decisions: {scopes: {decision: adr/9-gone.md}}");
    expect(decisions.notices).toMatchObject([{ code: "scope-without-record" }]);
  });
});

describe("citations", () => {
  const citing = (comment, id = "src/a.ts#pay") => {
    const text = `import x from "x";\n\n${comment}\nfunction pay() {}\n`;
    const line = text.split("\n").length - 1;
    return subject(id, { text, lines: [line, line] });
  };

  test("are read in every form, and only this repository's", async () => {
    const decisions = await decisionsOf({ [CENTS]: record("Cents") });
    for (const comment of [
      "// See ADR-0007.",
      "# ADR 7",
      "# ADRs 0003 and 0007",
      "@ADR(7)",
      "/** @adr money-in-cents */",
      "/*\n Rounding follows adr-007\n\n and more\n*/",
      "// ADR-7\n@Inject(Clock)",
      `// ${CENTS}`,
      "// old/folder/0007-money-in-cents.md",
      "// docs/adr/0007-former-title.md",
      "// 0007-former-title.md",
      `// ADR 7: https://example.com/us/shop/blob/main/${CENTS}#decision`,
      "// https://docs.example.com/decisions/0007-money-in-cents.html",
    ]) {
      expect(kinds(decisions, citing(comment)), comment).toEqual(["confirmed"]);
    }
    for (const comment of [
      "// ADR-70",
      "// QUADR-7",
      "// See 07-parser.md",
      "const adr = 7;",
      '@File("money-in-cents.md")',
      "// ADR-7: https://example.com/them/sdk/blob/main/docs/adr/0007-addresses.md",
      "// ADR-7, see\n// https://example.com/them/sdk/docs/adr-007-addresses.md",
      "// ADR-7\nfunction other() {}",
    ]) {
      expect(kinds(decisions, citing(comment)), comment).toEqual([]);
    }
    expect(decisions.linksOf(citing("  // See ADR-7"))[0].evidence).toEqual({
      file: "src/a.ts",
      line: 3,
      text: "// See ADR-7",
    });
  });

  test("in a file's header are likely, and above its first function are that function's alone", async () => {
    const decisions = await decisionsOf({ [CENTS]: record("Cents") });
    const second = (top) => subject("a.py#b", { text: `${top}\ndef a(): pass\ndef b(): pass`, lines: [4, 4] });
    expect(kinds(decisions, second("# ADR-7\n"))).toEqual(["likely"]);
    expect(kinds(decisions, second('"""Money.\nSee ADR-7."""'))).toEqual(["likely"]);
    expect(kinds(decisions, second("\n# ADR-7"))).toEqual([]);
  });

  describe("in a file's header", () => {
    const prose = "// Amounts come in from the ledger\n// and go out to the bank, which\n// wants them rounded.\n";
    const records = Object.fromEntries([7, 8, 9].map((number) => [`docs/adr/000${number}-a.md`, record("T")]));
    const under = (header, length = 50) => {
      const lines = header.split("\n");
      const text = [...lines, "", ...Array(length - lines.length - 1).fill("run();")].join("\n");
      return subject("a.ts#pay", { text, lines: [length, length] });
    };

    test.each([
      ["likely", "// See ADR-0007"],
      ["likely", `${prose}// Implements ADR-0007 for every currency that we take.`],
      ["likely", `${prose}// ADR-0007`],
      ["likely", `${prose}// Design notes: docs/adr/0007-a.md`],
      ["likely", "/**\n * Money.\n * In cents.\n * Never rounded.\n * @see ADR-7\n */"],
      [
        "likely",
        `${prose}\n// Money, in whole cents (ADR-7).\nimport a from "a";\nimport b from "b";\nimport c from "c";`,
      ],
      ["likely", `// Money.\n// It is in cents, as ADR-7 asks,\n// and never rounded.\n//\n${prose}//`],
      ["related", `${prose}// That is unlike the queue of ADR-7.`],
      ["related", `// Unlike the queue of ADR-7, this keeps nothing.\n${prose}//`],
    ])("are %s in %j", async (link, header) => {
      expect(kinds(await decisionsOf(records), under(header))).toEqual([link]);
    });

    test("do not score when the file is long", async () => {
      const decisions = await decisionsOf(records);
      expect(kinds(decisions, under("// See ADR-7", 300))).toEqual(["likely"]);
      expect(decisions.linksOf(under("// See ADR-7", 301))).toMatchObject([
        { link: "related", scored: false, evidence: { file: "a.ts", line: 1 } },
      ]);
    });

    test("do not score when they are a reading list, to which those in passing do not add", async () => {
      const decisions = await decisionsOf(records);
      expect(kinds(decisions, under("// See ADR-7, ADR-8 and ADR-9"))).toEqual(Array(3).fill("related"));
      const two = under(`// See ADR-7 and ADR-8\n\n${prose}// That is unlike the queue of ADR-9.`);
      expect(kinds(decisions, two)).toEqual(["likely", "likely", "related"]);
    });

    test("do not score for fitting two records", async () => {
      const decisions = await decisionsOf({ ...records, "docs/adr/0007-b.md": record("T") });
      expect(kinds(decisions, under("// See ADR-7", 301))).toEqual(["related", "related"]);
    });
  });

  test("still count when the change deletes them", async () => {
    const decisions = await decisionsOf({ [CENTS]: record("Cents") });
    const versions = [citing(""), citing("// ADR-7")].flatMap((target) => target.versions);
    expect(kinds(decisions, { versions })).toEqual(["confirmed"]);
  });

  test("of a retired record point to its successor", async () => {
    const decisions = await decisionsOf({
      [CENTS]: record("Cents"),
      "docs/adr/0008-new.md": record("New", { front: "supersedes: 7" }),
    });
    expect(decisions.linksOf(citing("// ADR-7"))).toMatchObject([
      { scored: false, supersededBy: "docs/adr/0008-new.md" },
    ]);
  });

  test("mean the nearest package's record, and are only likely when two fit", async () => {
    const paths = ["docs/adr/1-root.md", "packages/a/docs/adr/1-a.md", "docs/adr/2-x.md", "docs/adr/2-y.md"];
    const decisions = await decisionsOf(Object.fromEntries(paths.map((path) => [path, record("T")])));
    expect(decisions.linksOf(citing("// ADR-1", "packages/a/src/x.ts#pay"))).toMatchObject([{ path: paths[1] }]);
    expect(decisions.linksOf(citing("// ADR-1", "packages/b/src/x.ts#pay"))).toMatchObject([{ path: paths[0] }]);
    expect(kinds(decisions, citing("// ADR-2"))).toEqual(["likely", "likely"]);
    expect(decisions.linksOf(citing("// ADR-2-y"))).toMatchObject([{ path: paths[3], link: "confirmed" }]);
  });
});

describe("mentions", () => {
  test("count when they name the symbol distinctively", async () => {
    const decision = "First this.\nThen `settleInvoice` rounds. `Ledger.post`, `Other.writeOff` and `refund` too.";
    const decisions = await decisionsOf({ [CENTS]: record("Use hybrid search", { decision }) });
    expect(decisions.linksOf(subject("a.ts#settleInvoice"))).toMatchObject([
      { link: "likely", scored: true, evidence: { line: 10, text: "Then `settleInvoice` rounds." } },
    ]);
    expect(kinds(decisions, subject("a.ts#Ledger.post", { definitions: 9 }))).toEqual(["likely"]);
    expect(kinds(decisions, subject("a.py#hybrid_search"))).toEqual(["likely"]);
    expect(kinds(decisions, subject("a.ts#settleInvoice", { definitions: 3 }))).toEqual([]);
    for (const name of [
      "refund",
      "settle",
      "SettleInvoice",
      "settleInvoices",
      "search",
      "Mail.post",
      "Bank.writeOff",
    ]) {
      expect(kinds(decisions, subject(`a.ts#${name}`)), name).toEqual([]);
    }
  });

  test.each([
    ["md", "# T\n\n**Rejected alternatives:** `payOut`\n\nDecision: `payIn`"],
    [
      "md",
      "# T\n\n```\npayOut()\n```\n\n## Considered Options\n\n### Decision tables\n\n`payOut`\n\n## Links\n\n`payOut`\n\n## Outcome\n\n`payIn`",
    ],
    [
      "rst",
      "Top\n===\n\nSo::\n\n  payOut()\n\n.. code:: js\n\n  payOut()\n\nChangelog\n---------\n\n``payOut``\n\nDecision\n--------\n\n:func:`payIn`",
    ],
    [
      "adoc",
      "= T\n\n[source]\n----\npayOut()\n----\n\n// payOut\n\n== References\n\n`payOut`\n\n== Decision\n\n`payIn`",
    ],
  ])("do not count in the code blocks and asides of a .%s file", async (ending, text) => {
    const decisions = await decisionsOf({ [`adr/1-a.${ending}`]: text });
    expect(kinds(decisions, subject("a.ts#payOut"))).toEqual([]);
    expect(decisions.linksOf(subject("a.ts#payIn"))).toMatchObject([{ evidence: { line: text.split("\n").length } }]);
  });

  test("of a file score only in the decision, and of a folder or type never", async () => {
    const decisions = await decisionsOf({
      [CENTS]: record("T", {
        decision: "[This](../../src/money.ts), `index.ts` and `TaxTable` round. So does `src/billing/`.",
        rest: "## Consequences\n\n`src/report.ts` changes.",
      }),
      "src/index.ts": "",
      "lib/index.ts": "",
    });
    expect(kinds(decisions, subject("src/money.ts#f"))).toEqual(["likely"]);
    expect(kinds(decisions, subject("src/index.ts#f"))).toEqual([]);
    for (const id of ["src/report.ts#f", "src/billing/a.ts#f", "a.ts#TaxTable.f"]) {
      expect(decisions.linksOf(subject(id)), id).toMatchObject([{ link: "related", scored: false }]);
    }
  });

  test("of a file do not score when it is long, or one of many", async () => {
    const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`src/${name}.ts`, ""]));
    const naming = (decision) => decisionsOf({ ...files, [CENTS]: record("T", { decision }), "docs/guide.md": "" });
    const few = await naming("`src/a.ts` (`a.ts`), `b.ts` and `c.ts` round on Node.js, as `docs/guide.md` says.");
    expect(kinds(few, subject("src/a.ts#f", { text: "x\n".repeat(300) }))).toEqual(["likely"]);
    expect(kinds(few, subject("src/a.ts#f", { text: "x\n".repeat(301) }))).toEqual(["related"]);
    const many = await naming("`a.ts`, `b.ts`, `c.ts` and `d.ts` call `roundAll`.");
    expect(kinds(many, subject("src/a.ts#f"))).toEqual(["related"]);
    expect(kinds(many, subject("src/a.ts#roundAll"))).toEqual(["likely"]);
  });

  test("of a member do not score for its type", async () => {
    const decision = "`TaxTable#round` and `RateCard.load` round. So does RateCard.";
    const decisions = await decisionsOf({ [CENTS]: record("T", { decision }) });
    expect(decisions.linksOf(subject("a.ts#TaxTable.round"))).toMatchObject([
      { link: "likely", reason: "names `TaxTable.round`" },
    ]);
    expect(kinds(decisions, subject("a.ts#TaxTable"))).toEqual(["related"]);
    expect(kinds(decisions, subject("a.ts#RateCard"))).toEqual(["likely"]);
  });

  test("are silenced by an exclusion", async () => {
    const decisions = await decisionsOf(
      { [CENTS]: record("Hybrid search") },
      "decisions: {scopes: {decision: 7, exclude: hybridSearch}}",
    );
    expect(kinds(decisions, subject("a.ts#hybridSearch"))).toEqual([]);
  });

  test("are found in knowledge rows", async () => {
    const row = { file: "org.db", id: "d1", decision: "Use hybrid search", rationale: "`rankAll` is slow", tags: [] };
    const decisions = await decisionsOf({ "a.ts": "" }, "", [row]);
    for (const id of ["a.ts#hybridSearch", "a.ts#rankAll"]) {
      expect(decisions.linksOf(subject(id))).toMatchObject([{ path: "org.db#d1", link: "likely", scored: true }]);
    }
    expect(decisions.notices).toEqual([]);
  });
});

test("free text finds records, best first, whatever characters it has", async () => {
  const decisions = await decisionsOf({
    "adr/1-a.md": record("Logging", { rest: "## Notes\n\nWe may cache log handles." }),
    "adr/2-b.md": record("Caching of prices", { decision: "Prices are cached." }),
    "adr/3-c.md": record("The queue"),
  });
  expect(decisions.search('how is the "cache* NEAR(').map(({ record }) => record.path)).toEqual([
    "adr/2-b.md",
    "adr/1-a.md",
  ]);
  expect(decisions.search("handles")[0].evidence).toEqual({
    file: "adr/1-a.md",
    line: 13,
    text: "We may cache log handles.",
  });
  expect(decisions.search('" - *')).toEqual([]);
});

test("hundreds of records each reach only their own code", async () => {
  const numbers = Array.from({ length: 200 }, (_, n) => n + 1);
  const numbered = (n) =>
    record("T", { front: `paths: src/p${n}/**`, decision: `\`runJob${n}\` lives in \`lib/jobs/\`.` });
  const decisions = await decisionsOf(Object.fromEntries(numbers.map((n) => [`adr/${n}-a.md`, numbered(n)])));
  for (const n of numbers) {
    expect(decisions.linksOf(subject(`src/p${n}/a.ts#runJob${n}`))).toMatchObject([{ path: `adr/${n}-a.md` }]);
  }
  expect(kinds(decisions, subject("lib/jobs/a.ts#f"))).toEqual(Array(5).fill("related"));
});
