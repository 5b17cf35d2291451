import { commentLines } from "../../../source/comments.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { declarationOf, serialisationOf } from "../fields/declared.js";

/** One place that reads or declares a setting. */
export interface Setting {
  name: string;
  file: string;
  line: number;
  /** The application fails without it. */
  required: boolean;
}

const NAME = "([A-Za-z_][\\w.:-]*)";
const QUOTED = `["']${NAME}["']`;

const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, "g"));

/** Ways to read a setting that fail when it is not given. */
const REQUIRING = patterns(
  String.raw`\benviron\[${QUOTED}\](?!\s*=[^=])`,
  String.raw`\bENV\.fetch\(${QUOTED}\)(?!\s*(?:\{|do\b))`,
  String.raw`\b(?:Env::getOrFail\(${QUOTED}\))`,
  String.raw`\bgetenv\(${QUOTED}\)\s*(?:!!|\?:\s*(?:throw|error)\b)`,
  String.raw`\benv::var\(${QUOTED}\)\s*(?:\?|\.(?:unwrap|expect)\()`,
  String.raw`@Value\("\\?\$\{([\w.-]+)\}"\)`,
  String.raw`\b(?:getOrThrow|getRequiredProperty|(?:[mM]ust|[rR]equired?)_?(?:[gG]et)?_?[eE]nv\w*)(?:<\w+>)?\(${QUOTED}\)`,
  String.raw`\bif\s*\(\s*!process\.env\.(\w+)\s*\)\s*\{?\s*throw\b`,
  String.raw`\bprocess\.env\.(\w+)!(?!=)`,
  String.raw`(?:GetEnvironmentVariable\(|[cC]onfig\w*\[)${QUOTED}[)\]]\s*\?\?\s*throw\b`,
);

const READING = patterns(
  String.raw`\b(?:process|import\.meta|Bun)\.env\??\.([A-Z_][A-Z\d_]*)\b(?!\s*=[^=])`,
  String.raw`\b(?:process\.env|_?ENV|[cC]onfiguration)\[${QUOTED}\](?!\s*=[^=])`,
  String.raw`\b(?:[gG]et_?[eE]nv\w*|LookupEnv|GetEnvironmentVariable|environ\.get|Deno\.env\.get|ENV\.fetch|env::var(?:_os)?|env(?:\.(?:str|int|bool|list))?)\(\s*${QUOTED}`,
  String.raw`@Value\("\\?\$\{([\w.-]+):`,
  String.raw`\b(?:env|envconfig):"(\w+)`,
);

// In a file that is about settings, a table's keys and a switch's cases name them.
const SETTINGS_CODE = /(?:^|\/)(?:config|settings|env|options)(?:\.\w+$|\/[^/]+$)/i;
const LISTING = patterns(String.raw`(?:^|\n)\s*(?:case\s+)?"([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)":`);
const SCHEMA_ENTRY = /^[ \t]*([A-Z][A-Z\d]*(?:_[A-Z\d]+)*):\s*(z|Joi)\b(.*(?:\n\s*\..*)*)/gm;

// The platform sets these, and no operator does.
const AMBIENT =
  /^(?:(?:NODE|RAILS|RACK)_ENV|BUNDLE_GEMFILE|CI|HOME|PATH|PWD|USER|TERM|TMPDIR|DEV|PROD|MODE|SSR|BASE_URL|NEXT_RUNTIME|(?:npm|GITHUB|VERCEL|JEST|VITEST|PYTEST)(?:_\w+)?)$/;

const MAY_READ = /env|@Value|Settings\b|onfiguration\[|getOrThrow|getRequiredProperty/i;

/** The settings and environment variables that a source file reads by name. */
export function settingsReadBy(file: SourceFile): Setting[] {
  const { path, source } = file;
  const isAboutSettings = SETTINGS_CODE.test(path);
  if (!isAboutSettings && !source.matches(MAY_READ)) return [];
  const settingAt = (match: RegExpExecArray, required: boolean): Setting => {
    const name = match[1] as string;
    return { name, file: path, line: source.lineAt(match.index + match[0].indexOf(name)), required };
  };
  const find = (among: readonly RegExp[], required: boolean): Setting[] =>
    among.flatMap((pattern) => [...source.text.matchAll(pattern)].map((match) => settingAt(match, required)));
  const entries = /\bprocess\.env\b|ConfigModule/.test(source.text) ? [...source.text.matchAll(SCHEMA_ENTRY)] : [];
  const found = [
    ...find(REQUIRING, true),
    ...find(READING, false),
    ...(isAboutSettings && path.endsWith(".go") ? find(LISTING, false) : []),
    ...entries.map((match) =>
      settingAt(
        match,
        match[2] === "z" ? !/optional|default|nullish|catch/.test(match[3] ?? "") : /required\(/.test(match[3] ?? ""),
      ),
    ),
    ...fieldsOfSettings(file),
  ];
  return found.filter(({ name, line }) => !AMBIENT.test(name) && !commentLines(source).has(line));
}

/** Pydantic fills each field of a `BaseSettings` from the environment. */
function fieldsOfSettings(file: SourceFile): Setting[] {
  if (!file.path.endsWith(".py") || !file.source.text.includes("BaseSettings")) return [];
  const isSettings = (type: Entity | undefined): boolean =>
    type?.kind === "class" && /^class \w+\([^)]*Settings\b/m.test(declarationOf(type));
  return file.entities.flatMap((field) => {
    const text = field.kind === "field" && isSettings(field.parent) ? declarationOf(field) : "";
    const name = /^[A-Za-z]/.test(text) ? serialisationOf(field).nameOf(text, field.name) : undefined;
    const line = file.source.lineAt(field.definition.start);
    return name ? { name, file: file.path, line, required: serialisationOf(field).isRequired(text, name) } : [];
  });
}
