import { camelize } from "inflection";
import { php } from "../../../languages/php/language.js";
import { escapeRegExp } from "../../../model/text.js";
import { type Ecosystem, entriesAt, type ImportRule, lineNaming, type Pinned, textAt } from "../ecosystem.js";
import { readJson } from "../formats.js";

export const ecosystem: Ecosystem = {
  readManifest(text) {
    const manifest = readJson(text);
    const urls = entriesAt(manifest, "repositories").flatMap(([, repository]) => textAt(repository, "url") ?? []);
    return ["require", "require-dev"].flatMap((section) =>
      entriesAt(manifest, section).map(([name, written]) => {
        const version = textAt(written) ?? "";
        const branch = version.startsWith("dev-") ? version : undefined;
        const source =
          urls.find((url) => url.replace(/\.git$/, "").endsWith(name.replace(/^[^/]*/, "") || name)) ?? branch;
        return {
          name,
          version,
          source,
          production: section === "require",
          line: lineNaming(text, name, `"${section}"`),
        };
      }),
    );
  },
  readLock(text) {
    const lock = readJson(text);
    return [...entriesAt(lock, "packages"), ...entriesAt(lock, "packages-dev")].map(([, entry]) => ({
      name: textAt(entry, "name") ?? "",
      version: textAt(entry, "version") ?? "",
      namespaces: [...entriesAt(entry, "autoload", "psr-4"), ...entriesAt(entry, "autoload", "psr-0")]
        .map(([prefix]) => prefix.replace(/\\$/, ""))
        .filter(Boolean),
    }));
  },
  imports: { language: php, ruleFor },
};

/** `Psr\Log` for `psr/log`, `Monolog` for `monolog/monolog`, and `Symfony\Component\Yaml` for `symfony/yaml`. */
function guessedNamespace(name: string): string {
  const [vendor = "", own = vendor] = name.split("/").map((part) => camelize(part.replace(/\W/g, "_")));
  return vendor === own ? own : `${vendor}\\${vendor === "Symfony" ? "Component\\" : ""}${own}`;
}

/** The lock file says which namespaces a package defines. One below them may be another package's. */
function ruleFor(name: string, locked: readonly Pinned[]): ImportRule {
  const namespacesOf = (packages: readonly Pinned[]): string[] => packages.flatMap(({ namespaces = [] }) => namespaces);
  const listed = namespacesOf(locked.filter((entry) => entry.name === name));
  const own = listed.length > 0 ? listed : [guessedNamespace(name)];
  const foreign = namespacesOf(locked.filter((entry) => entry.name !== name));
  const below = foreign.filter((other) => own.some((namespace) => other.startsWith(`${namespace}\\`)));
  const anyOf = (namespaces: readonly string[]): string => `(?:${namespaces.map(escapeRegExp).join("|") || "$^"})\\\\`;
  return {
    word: own.toSorted((a, b) => a.length - b.length)[0] as string,
    line: new RegExp(String.raw`^(?!\s*namespace\s)[^"']*?(?<![\w\\])\\?(?!${anyOf(below)})${anyOf(own)}\w`),
    isGuess: listed.length === 0 || own.some((namespace) => foreign.includes(namespace)),
    optional: /\b(?:class|interface)_exists\(/,
  };
}
