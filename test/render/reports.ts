import type { Caller, ChangedSymbol, DecisionLink, Report } from "../../src/model/report.js";
import { proximityOf } from "../../src/model/symbol.js";
import type { Verdict } from "../../src/model/verdict.js";
import type { Links } from "../../src/render/content/places.js";

export const BASE = "ba5e000";
export const MERGE_BASE = "f04c000";
export const HEAD = "4ead000";

export const links: Links = {
  file: (commit, path, line) => `https://host.test/${commit}/${encodeURI(path)}${line ? `#L${line}` : ""}`,
  commit: (id) => `https://host.test/commit/${id}`,
  reference: (reference) => (/^#\d+$/.test(reference) ? `https://host.test/pull/${reference.slice(1)}` : undefined),
};

export function symbol(file: string, name: string, rest: Partial<ChangedSymbol> = {}): ChangedSymbol {
  const points = rest.points ?? { blastRadius: 0, decisions: 0, history: 0 };
  const score = points.blastRadius + points.decisions + points.history;
  return {
    id: `${file}#${name}`,
    name,
    kind: "function",
    file,
    startLine: 10,
    endLine: 20,
    change: "modified",
    signatureChanged: false,
    score,
    level: score >= 45 ? "high" : score >= 20 ? "medium" : "low",
    points,
    callers: [],
    callersComplete: true,
    possibleCallers: 0,
    unknown: [],
    brokenCallers: [],
    routes: [],
    tests: [],
    decisions: [],
    history: [],
    ...rest,
  };
}

export function caller(file: string, name: string, via: Caller | string, line = 7): Caller {
  const hop = typeof via === "string" ? 1 : via.hop + 1;
  const kind = /^(GET|POST) /.test(name) ? "route" : "function";
  const viaId = typeof via === "string" ? via : via.id;
  return { id: `${file}#${name}`, name, kind, file, line, hop, proximity: proximityOf(hop), via: viaId };
}

export function decision(path: string, title: string, text: string, rest: Partial<DecisionLink> = {}): DecisionLink {
  const evidence = { file: path, line: 12, text };
  const standing = { status: "accepted", link: "likely", scored: true, severity: "warning" } as const;
  return { path, title, relevance: 0.8, reason: "names the symbol", evidence, owners: [], ...standing, ...rest };
}

export function finding(message: string, details = {}) {
  const file = ".github/faultline.yml";
  const rule = { check: "config-edited", rule: "settings", level: "high", title: "the configuration changes" };
  return { ...rule, message, file, evidence: [], causes: [file], owners: [], key: message, ...details };
}

export function report(symbols: ChangedSymbol[], rest: Partial<Report> = {}): Report {
  return {
    schemaVersion: 1,
    base: BASE,
    mergeBase: MERGE_BASE,
    head: HEAD,
    mergeBaseDate: "2026-09-01T00:00:00Z",
    score: symbols[0]?.score ?? 0,
    level: symbols[0]?.level ?? "low",
    adrReviewNeeded: false,
    findings: [],
    escalations: [],
    files: [...new Set(symbols.map(({ file }) => file))].map((path) => ({ path, status: "modified", kind: "source" })),
    symbols,
    records: [],
    notices: [],
    ...rest,
  };
}

export function verdict(rest: Partial<Verdict> = {}): Verdict {
  const approvers = { source: "code-owners" as const, names: ["org/search"], files: ["src/search/rank.ts"] };
  return {
    state: "waiting",
    shortfalls: [{ approvers, missing: 1 }],
    approvedBy: [],
    quorum: 0,
    adrReviewPending: false,
    notes: [],
    ...rest,
  };
}

export function lowRiskReport() {
  const callers = [caller("src/page.ts", "showPage", "src/text.ts#slug")];
  return report([symbol("src/text.ts", "slug", { callers, points: { blastRadius: 10, decisions: 0, history: 0 } })], {
    notices: [{ code: "no-decisions", message: "No decision records were found. Add them in `docs/adr/`." }],
  });
}

/** Has something for every section. */
export function highRiskReport() {
  const search = caller("src/search/query.ts", "search", "src/search/rank.ts#rank");
  const suggest = caller("src/search/suggest.ts", "suggest", "src/search/rank.ts#rank", 41);
  const answer = caller("src/chat/answer.ts", "answer", search);
  const rank = symbol("src/search/rank.ts", "rank", {
    signatureChanged: true,
    points: { blastRadius: 25, decisions: 15, history: 10 },
    callers: [
      search,
      suggest,
      answer,
      caller("src/routes.ts", "GET /search", search),
      caller("src/routes.ts", "GET /suggest", suggest),
      caller("src/routes.ts", "POST /chat", answer),
    ],
    possibleCallers: 2,
    brokenCallers: [{ file: suggest.file, line: 41, reason: "`rank` has a new signature" }],
    routes: ["GET /search", "GET /suggest", "POST /chat"],
    tests: ["test/rank.test.ts"],
    decisions: [
      decision("docs/adr/0003.md", "Merge by position", "`rank` never compares raw scores."),
      decision("docs/adr/0001.md", "Keep search in one folder", "See src/search.", { link: "related", scored: false }),
    ],
    history: [
      { type: "fix", summary: "Fix ties (#12)", commit: "a1b2c3d4", date: "2026-05-01T00:00:00Z", reference: "#12" },
    ],
  });
  const removed = symbol("src/search/old.ts", "oldRank", {
    change: "removed",
    points: { blastRadius: 10, decisions: 0, history: 0 },
    callers: [caller("src/jobs.ts", "reindex", "src/search/old.ts#oldRank")],
  });
  const symbols = [
    rank,
    removed,
    symbol("src/search/rank.ts", "並べ替え", { change: "added" }),
    symbol("src/search/query.ts", "parse", { change: "cosmetic" }),
  ];
  return report(symbols, {
    adrReviewNeeded: true,
    findings: [
      finding("`rank` has a new signature.", {
        check: "broken-caller",
        rule: "would-break",
        title: "a reference would break",
        file: suggest.file,
        line: 41,
        symbol: rank.id,
      }),
      finding("The change edits `.github/faultline.yml`."),
    ],
    notices: [{ code: "unparsed", message: "`src/odd.ts` could not be parsed.", file: "src/odd.ts" }],
    files: [...report(symbols).files, { path: "test/rank.test.ts", status: "modified", kind: "test" }],
  });
}

/** From a check that no format has heard of, in a change without symbols. */
export function findingsOnlyReport() {
  const file = "db/0042_tidy.sql";
  const drop = { check: "schema", rule: "drop", title: "a column is dropped", file, causes: [file] };
  const remedy = "Deploy code that no longer reads it first.";
  const evidence = [
    { file: "app/mail.py", line: 12, text: "Still reads `email`." },
    { file: "db/0001_init.sql", line: 4, at: "base", text: "Created here." },
  ];
  const findings = [
    finding("Drops `users.email`, which `app/mail.py:12` still reads.", { ...drop, line: 3, remedy, evidence }),
    finding("Drops `users.fax`.", { ...drop, line: 4, remedy }),
    finding("The test `sends mail` is deleted.", {
      check: "suite",
      rule: "deleted",
      level: "medium",
      title: "a test is deleted",
      file: "test/mail.py",
      line: 30,
      at: "mergeBase",
    }),
    finding("Adds `users.bio`.", { ...drop, rule: "add", level: "low", title: "a column is added", line: 5 }),
  ];
  const files = [
    { path: file, status: "added", kind: "other" },
    { path: "test/mail.py", status: "modified", kind: "test" },
  ];
  return report([], { level: "high", findings, files });
}

/** One symbol whose callers lie in 40 folders and over five hops, `perHop` in each. */
export function wideSymbol(perHop: number, name = "log") {
  const callers: Caller[] = [];
  for (let index = 0; index < 5 * perHop; index++) {
    const via = callers[index - perHop] ?? `src/${name}.ts#${name}`;
    callers.push(caller(`src/area${index % 40}/file.ts`, `${name}User${index}`, via, index + 1));
  }
  return symbol(`src/${name}.ts`, name, { callers, points: { blastRadius: 40, decisions: 0, history: 0 } });
}

/** Puts `text` wherever a repository's own words can appear. */
export function reportFullOf(text: string) {
  const direct = caller(text, `c${text}`, `${text}#${text}`);
  const changed = symbol(text, text, {
    previousId: text,
    points: { blastRadius: 25, decisions: 15, history: 10 },
    callers: [direct, caller(text, `d${text}`, direct, 8)],
    brokenCallers: [{ file: text, line: 7, reason: `\`${text}\` is gone: ${text}` }],
    routes: [text],
    tests: [text],
    decisions: [decision(text, text, text), decision(`2${text}`, text, text, { scored: false, supersededBy: text })],
    history: [
      { type: "fix", summary: text, commit: "abc", reference: text },
      { type: "error", summary: text, errorType: text },
    ],
  });
  return report([changed, symbol(`2${text}`, text, { points: { blastRadius: 10, decisions: 0, history: 0 } })], {
    findings: [text, `\`${text}\``].map((message, index) =>
      finding(message, {
        rule: `r${index}`,
        title: text,
        remedy: message,
        file: text,
        symbol: changed.id,
        evidence: [{ file: text, line: 2, text: message }],
      }),
    ),
    notices: [
      { code: "a", message: text },
      { code: "b", message: "Unread.", file: text },
      { code: "no-decisions", message: text },
    ],
    records: [{ path: text, title: text, change: "edited", owners: [] }],
    files: [{ path: text, status: "added", kind: "other" }],
  });
}

export const MARKUP = [
  "<img src=x onerror=alert(1)>",
  "</script><script>alert(1)</script><!--",
  "</details></sub><h1>big</h1>",
  'a"]) --> b["c',
  "a|b\\|c\\\\|d",
  "`a``b` ``` `",
  "**bold** _it_ ~~no~~ [a](x) ![b](y) [^1]",
  "@someone @org/team #12 GH-3 org/repo#4 :tada: $$x^2$$",
  "www.host.test https://host.test/x me@host.test",
  "one\n\n# two\r\n- three\n```",
  "- [x] 1. > &amp; &#64;a #quot; fa:fa-car %%{init}%% \\",
];
