import { printParseErrorCode, visit } from "jsonc-parser";
import { Unreadable } from "../../input/text.js";
import { type Data, readYaml } from "../../input/yaml.js";
import type { Setting } from "./code.js";

type Entry = [key: string, value: string, line: number];

// A framework's own settings have defaults, and go on being read when the file no longer lists them.
const OF_FRAMEWORK =
  /^(?:spring|springdoc|server|logging|management|quarkus|micronaut|mybatis|hibernate|debug|info|Serilog|Kestrel|AllowedHosts)(?:[.:]|$)/i;

const PLACEHOLDER = /\$\{([A-Z][A-Z\d_]*)(:[^}]*)?\}/g;

/** The settings that a file lists, and the environment variables that it takes their values from. */
export function settingsListedIn(text: string, file: string): Setting[] {
  return entriesOf(text, file).flatMap(([key, value, line]) => [
    ...(OF_FRAMEWORK.test(key) ? [] : [{ name: key, file, line, required: false }]),
    ...[...value.matchAll(PLACEHOLDER)].map(([, name = "", fallback]) => ({
      name,
      file,
      line,
      required: !fallback && file.includes("application."),
    })),
  ]);
}

function entriesOf(text: string, file: string): Entry[] {
  if (file.endsWith(".json")) return jsonEntries(text);
  if (/\.ya?ml$/.test(file)) return readYaml(text).flatMap((document) => yamlEntries(document, []));
  // A key that is commented out is still offered, with its default.
  return text.split("\n").flatMap((line, index): Entry[] => {
    const [, comment, key, value = ""] = /^\s*(#\s*)?(?:export\s+)?([\w.-]+)\s*=(.*)$/.exec(line) ?? [];
    return key && (!comment || /[._]/.test(key)) ? [[key, comment ? "" : value, index + 1]] : [];
  });
}

function yamlEntries({ fields, text, line }: Data, keys: readonly string[]): Entry[] {
  if (fields.size === 0) return keys.length > 0 ? [[keys.join("."), text, line]] : [];
  return [...fields].flatMap(([key, value]) => yamlEntries(value, [...keys, key]));
}

/** .NET allows comments and trailing commas. */
function jsonEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  visit(
    text,
    {
      onLiteralValue(_value, _offset, _length, line, _column, pathOf) {
        const path = pathOf();
        if (path.every((step) => typeof step === "string")) entries.push([path.join(":"), "", line + 1]);
      },
      onError(code, _offset, _length, line) {
        throw new Unreadable(`it is not valid JSON: ${printParseErrorCode(code)}`, line + 1);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return entries;
}
