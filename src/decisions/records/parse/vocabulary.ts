import type { Severity } from "../../../model/report.js";
import type { Role } from "../record.js";

const FIELD_KEYS = {
  title: "title",
  status:
    "status|current status|decision status|adr status|state|estado|estatus|statut|stato|situação|статус|ステータス|状態|状态|狀態|상태",
  date: "date|decision date|date decided|decided|created|fecha|data|datum|дата|日付|日期|날짜",
  type: "type|decision type|category",
  tags: "tags|tag|keywords|labels",
  owners: "owners|owner",
  severity: "severity",
  confidence: "confidence",
  paths: "paths|affected paths|globs",
  symbols: "symbols|symbol",
  exclude: "exclude|excludes",
  scope: "scope|applies to|files|affected files",
  supersedes: "supersedes|supercedes|replaces|obsoletes",
  supersededBy: "superseded by|superceded by|supersededby|replaced by|obsoleted by",
} as const;

export type FieldName = keyof typeof FIELD_KEYS;

const FIELDS = new Map(
  Object.entries(FIELD_KEYS).flatMap(([name, keys]) => keys.split("|").map((key) => [key, name as FieldName] as const)),
);

/** The first that fits counts. Each is matched at the start of a heading. */
const HEADINGS: [Role, RegExp][] = [
  [
    "aside",
    /^((other|possible|considered|rejected|discarded|decision) )?(alternat\p{L}+|options?)( \p{L}+)?|^(rejected|discarded|considered|other) (approaches|ideas|solutions|designs)|^pros (and )?cons.*|^(references?$|links$|see also|further reading|more information|related\b.*|prior art|change ?log|(change|revision|status|version) history|history$|revisions$|table of contents|opciones.*|opções.*|検討した.*|代替案|参考.*)/u,
  ],
  ["rationale", /^(decision drivers|rationale|reasoning|justification|理由)/],
  ["preamble", /^(metadata|meta|header|authors?|deciders|decision makers)$/],
  [
    "decision",
    /^((the|our|final|proposed) )?(decisions?( outcome)?|decisión|decisão|décision|decisione|entscheidung|решение|決定.*|决[定策].*|결정.*)|^chosen (option|solution)|^outcome$/,
  ],
  [
    "context",
    /^(context( and problem statement)?|background|problem( statement)?|motivation|contexto|contexte|kontext|контекст|背景|コンテキスト)/,
  ],
  ["body", /^(consequences|summary|abstract)/],
];

const SEVERITIES = new Map<string, Severity>([
  ...["info", "informational", "low"].map((word) => [word, "info"] as const),
  ...["warning", "warn", "medium"].map((word) => [word, "warning"] as const),
  ...["critical", "error", "high", "blocker"].map((word) => [word, "critical"] as const),
]);

/** Lower-case letters with single spaces: numbering, emoji and punctuation go. */
export function plainWords(text: string): string {
  return (text.toLowerCase().match(/[\p{L}]+/gu) ?? []).join(" ");
}

export function fieldNamed(key: string): FieldName | undefined {
  return FIELDS.get(plainWords(key));
}

/** `whole` tells "Decision" from a title that only starts like it. */
export function roleOfHeading(heading: string): { role: Role; whole: boolean } | undefined {
  const words = plainWords(heading);
  for (const [role, pattern] of HEADINGS) {
    const match = pattern.exec(words);
    if (match) return { role, whole: match[0] === words };
  }
  return undefined;
}

export function severityNamed(text: string): Severity | undefined {
  return SEVERITIES.get(plainWords(text).split(" ")[0] ?? "");
}
