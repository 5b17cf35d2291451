import type { ClassifiedFile } from "../diff/files/classify-files.js";
import { isInDevelopmentFolder } from "../graph/walk/development-code.js";
import { DEFAULT_EXPORT } from "../languages/expression.js";
import { sortedUnique } from "../model/collections.js";
import type { Finding } from "../model/finding.js";
import type { ChangedSymbol, PossibleUse } from "../model/report.js";
import { listNames } from "../model/text.js";
import { altersTemplateCode } from "../source/kinds/template-code.js";
import { type Draft, defineCheck } from "./check.js";
import { fileLocation } from "./locations.js";

const USER_NAMES: Record<PossibleUse["kind"], string> = {
  import: "an import that cannot be followed",
  template: "a template",
  configuration: "a configuration file",
  string: "a string",
  unparsed: "a file that cannot be parsed",
};

function unknownFor(paths: readonly string[]): string {
  return `The callers of ${listNames(sortedUnique(paths))} are unknown.`;
}

const SHIPS = /deploy|release|publish|migrat|install|entrypoint|backup|restore|prod/i;

/** What developers run by hand has no callers to miss, unless its name says that it touches production. */
function levelOfUnread(path: string): Pick<Draft, "level"> {
  const isForDevelopers = isInDevelopmentFolder(path) || path === "Makefile";
  return isForDevelopers && !SHIPS.test(path) ? { level: "low" } : {};
}

const summarise = (findings: readonly Finding[]): string => unknownFor(findings.map(({ file }) => file));

export const unknownCallers = defineCheck({
  id: "unknown-callers",
  rules: {
    "unsupported-language": {
      level: "medium",
      title: "callers are unknown",
      description:
        "Source changes in a language that Faultline does not read. Low for a Makefile, or a script for developers.",
      summarise,
    },
    "not-parsed": {
      level: "medium",
      title: "callers are unknown",
      description: "A changed source file cannot be parsed.",
      summarise,
    },
    template: {
      level: "medium",
      title: "callers are unknown",
      description: "A template's conditions, calculations or scripts change, and nothing is seen to render it.",
      summarise,
    },
    "still-named": {
      level: "medium",
      title: "a possible caller may break",
      description:
        "A symbol is removed, renamed, moved or takes other arguments, and a template, configuration, string, unresolved import or unparsed file still names it.",
    },
  },
  concerns: ({ symbols, files }) =>
    files.inside.some(({ after }) => after?.templateOf) ||
    symbols.some(({ unknown, possibleUses }) => unknown.includes("blastRadius") || possibleUses),
  forecast({ symbol, kind }) {
    if (kind === "unsupported") return [{ rule: "unsupported-language", ...levelOfUnread(symbol.file) }];
    return kind === "source" && symbol.kind === "file" ? [{ rule: "not-parsed" }] : [];
  },
  run({ symbols, files, diff, change }) {
    const unparsed = new Set(diff.comparison.unparsed.flatMap(({ pair }) => [pair.before?.path, pair.after?.path]));
    const unread = symbols.filter(
      ({ kind, file, unknown }) => unknown.includes("blastRadius") && (kind === "file" || unparsed.has(file)),
    );
    const forFiles = sortedUnique(unread.map(({ file }) => file)).map(
      (file): Draft<"not-parsed" | "unsupported-language"> => ({
        rule: unparsed.has(file) ? "not-parsed" : "unsupported-language",
        about: file,
        ...(!unparsed.has(file) && levelOfUnread(file)),
        message: unparsed.has(file) ? unknownFor([file]) : "Callers are unknown in a language that is not supported.",
        ...fileLocation(file, change),
      }),
    );
    return [
      ...forFiles,
      ...files.inside.flatMap((file) => unseenTemplate(file, symbols)),
      ...symbols.flatMap(stillNamed),
    ];
  },
});

/** Something renders every template, so one without callers has callers that were not found. */
function unseenTemplate(
  { path, before, after }: ClassifiedFile,
  symbols: readonly ChangedSymbol[],
): Draft<"template">[] {
  if (!before || !after?.templateOf) return [];
  const edited = symbols.filter(({ file, change }) => file === path && change === "modified");
  const isUnseen = edited.length > 0 && edited.every(({ callers }) => callers.length === 0);
  if (!isUnseen || !altersTemplateCode(path, before.source.text, after.source.text)) return [];
  const message = "The code of a template changes, and nothing is seen to render it.";
  return [{ rule: "template", about: path, message, file: path }];
}

function stillNamed(symbol: ChangedSymbol): Draft<"still-named">[] {
  const uses = symbol.possibleUses?.filter(({ mayBreak }) => mayBreak) ?? [];
  const [first] = uses;
  if (!first) return [];
  const files = new Set(uses.map(({ file }) => file)).size;
  const users = files > 1 ? `${files} files may still use` : `${USER_NAMES[first.kind]} may still use`;
  return [
    {
      rule: "still-named",
      about: symbol.id,
      message: `${whatHappened(symbol, users)}.`,
      file: first.file,
      line: first.line,
      symbol: symbol.id,
      evidence: uses.map(({ file, line, text }) => ({ file, line, text: `\`${text.replaceAll("`", "'")}\`` })),
      causes: [symbol.file],
    },
  ];
}

function whatHappened(symbol: ChangedSymbol, users: string): string {
  const { id, previousId = id, change, signatureChanged } = symbol;
  const [oldName, newName] = [previousId, id].map(labelOf);
  if (change === "removed") return `\`${oldName}\` is removed, and ${users} it`;
  if (oldName !== newName) return `\`${oldName}\` is renamed to \`${newName}\`, and ${users} the old name`;
  if (previousId !== id && !signatureChanged) return `\`${newName}\` moved, and ${users} its old place`;
  return `\`${newName}\` has a new ${signatureChanged ? "signature" : "name in its framework"}, and ${users} the old one`;
}

/** A default export goes by its file's name. */
function labelOf(id: string): string {
  const [, fileName = "", name = ""] = /([^/#]*)#([^(~]*)/.exec(id) ?? [];
  return name === DEFAULT_EXPORT ? fileName : name;
}
