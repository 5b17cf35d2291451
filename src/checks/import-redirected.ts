import type { ClassifiedFile } from "../diff/files/classify-files.js";
import { type RedirectedImport, redirectedImports } from "../diff/imports/redirected-imports.js";
import type { Language } from "../languages/language.js";
import { LANGUAGES } from "../languages/registry.js";
import { folderOf, foldersAbove } from "../languages/toolkit/folders.js";
import { groupBy } from "../model/collections.js";
import { counted } from "../model/text.js";
import { SourceCache } from "../source/source-cache.js";
import { type CheckContext, type Draft, defineCheck } from "./check.js";
import { fileLocation } from "./locations.js";

type RuleId = "elsewhere" | "nowhere";

// One alias may stand for hundreds of modules.
const MAX_FINDINGS = 5;
const MAX_EVIDENCE = 5;

export const importRedirected = defineCheck({
  id: "import-redirected",
  rules: {
    elsewhere: {
      level: "medium",
      title: "an import leads to another file",
      description: "An edit of `tsconfig.json` or `package.json` sends an unchanged import to another file.",
    },
    nowhere: {
      level: "medium",
      title: "an import may no longer resolve",
      description: "After such an edit, an unchanged import leads to no file of the repository.",
    },
  },
  concerns: ({ files }) => LANGUAGES.some((language) => manifestsOf(language, files.inside).length > 0),
  run: async (context) => (await Promise.all(LANGUAGES.map((language) => findingsIn(language, context)))).flat(),
});

function manifestsOf({ isManifest, resolutionSettings }: Language, files: readonly ClassifiedFile[]): ClassifiedFile[] {
  return resolutionSettings ? files.filter(({ kind, path }) => kind === "other" && isManifest(path)) : [];
}

async function findingsIn(language: Language, { change, files, diff }: CheckContext): Promise<Draft<RuleId>[]> {
  const manifests = await diff.read(manifestsOf(language, files.inside));
  const settingsIn = (text = ""): Promise<string> | undefined => language.resolutionSettings?.(text);
  const edited: string[] = [];
  for (const { file, before, after } of manifests) {
    const [was, is] = await Promise.all([before, after].map((side) => settingsIn(side?.source.text)));
    if (was !== is || file.previousPath) edited.push(file.path);
  }
  if (edited.length === 0) return [];
  const redirected = await redirectedImports(change, language, files.kinds, new SourceCache());
  const groups = [...groupBy(redirected, ({ specifier, from, to }) => `${specifier} ${from} ${to}`).values()];
  const shown = groups.sort((a, b) => b.length - a.length).slice(0, MAX_FINDINGS);
  return shown.map((imports, position) => {
    const { importer, specifier, from, to } = imports[0] as RedirectedImport;
    const folders = foldersAbove(folderOf(importer.path));
    const manifest = folders.flatMap((folder) => edited.filter((path) => folderOf(path) === folder))[0] ?? edited[0];
    const outcome = to
      ? `now leads to \`${to}\` instead of \`${from}\``
      : `no longer leads to \`${from}\`, and may not resolve`;
    const unlisted = position === shown.length - 1 ? groups.length - shown.length : 0;
    const rest = unlisted > 0 ? ` The change also redirects ${counted(unlisted, "other import")}.` : "";
    return {
      rule: to ? "elsewhere" : "nowhere",
      about: `${specifier} ${from}`,
      message: `\`${specifier}\`, imported by ${counted(imports.length, "file")}, ${outcome}.${rest}`,
      ...fileLocation(manifest as string, change),
      evidence: imports.slice(0, MAX_EVIDENCE).map(evidenceOf),
      causes: edited,
    };
  });
}

function evidenceOf({
  importer: { path, source },
  specifier,
}: RedirectedImport): NonNullable<Draft["evidence"]>[number] {
  const quoted = ['"', "'", "`"].map((quote) => source.text.indexOf(quote + specifier + quote)).find((at) => at >= 0);
  return { file: path, line: source.lineAt(quoted ?? 0), text: `Imports \`${specifier}\`.` };
}
