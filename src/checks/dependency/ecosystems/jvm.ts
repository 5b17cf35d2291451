import { java } from "../../../languages/java/language.js";
import { escapeRegExp, lineFinder } from "../../../model/text.js";
import { childText, descendantsOf, type Element, xmlElements } from "../../input/xml.js";
import { type Declared, type Ecosystem, entriesAt, lineNaming, textAt, type Variables } from "../ecosystem.js";
import { readToml } from "../formats.js";

// A build script is a program, so only its literal declarations can be read.
const GRADLE_COMMENT = /\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/.*/gm;
const GRADLE_DEPENDENCY =
  /^[ \t]*(\w+)[\s(]+(?:\w+\(\s*)?(?:["']([\w.-]+):([\w.-]+)(?::([^"':@]+))?[^"'\n]*["']|group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*["']([^"']+)["'])?)/gm;
const GRADLE_VARIABLE = /^[ \t]*(?:(?:def|val|var) |ext\.)?([\w.]+)\s*=\s*["']?(\d[\w.+-]*)["']?[ \t]*$/gm;
const SHIPPED_CONFIGURATION =
  /^(?:implementation|api|compile|runtime|(?:compile|runtime)Only|\w+(?<![tT]est)(?:Implementation|Api))$/;

/** Where a library's packages do not start with its group. */
const PACKAGES = new Map(
  Object.entries({
    "com.google.guava": "com.google.common",
    "com.google.code.gson": "com.google.gson",
    "com.squareup.okhttp3": "okhttp3",
    "com.squareup.okio": "okio",
    "com.squareup.retrofit2": "retrofit2",
    "com.google.dagger": "dagger",
    "io.insert-koin": "org.koin",
    "commons-codec": "org.apache.commons.codec",
    "commons-io": "org.apache.commons.io",
    "org.projectlombok": "lombok",
  }),
);

export const ecosystem: Ecosystem = {
  readManifest(text, path, variables) {
    const read = path.endsWith(".xml") ? readPom : path.endsWith(".toml") ? readCatalog : readGradle;
    return read(text).map((entry) => ({ ...entry, version: filledIn(entry.version, variables) }));
  },
  readVariables(text, path) {
    if (!path.endsWith(".xml"))
      return [...text.matchAll(GRADLE_VARIABLE)].map(([, name = "", value = ""]) => [name, value]);
    const properties = xmlElements(text).flatMap(({ children }) =>
      children.filter(({ name }) => name === "properties"),
    );
    return properties.flatMap(({ children }) => children.map(({ name, text: value }) => [name, value.trim()]));
  },
  imports: {
    language: java,
    ruleFor(name) {
      const [group = "", artifact = ""] = name.split(":");
      // A group with many libraries tells them apart by the last word of each.
      const isFamily = /^(?:org\.apache\.commons|org\.springframework|com\.fasterxml\.jackson\.core)$/.test(group);
      const ofKotlinx = /^kotlinx-([a-z]+)/.exec(artifact)?.[1];
      const prefix = isFamily
        ? `${group.replace(/\.core$/, "")}.${artifact.split("-").at(-1)}`
        : ofKotlinx
          ? `kotlinx.${ofKotlinx}`
          : (PACKAGES.get(group) ?? group);
      return { word: prefix, line: new RegExp(`^\\s*import\\s+(?:static\\s+)?${escapeRegExp(prefix)}\\.`) };
    },
    transitive: true,
  },
};

/** A property may name another. */
function filledIn(version: string, variables: Variables): string {
  const fill = (text: string): string =>
    text.replace(/\$\{?([\w.-]+)\}?/g, (written, name: string) => variables.get(name) ?? written);
  return fill(fill(version));
}

function readPom(text: string): Declared[] {
  const lineAt = lineFinder(text);
  const isBuild = ({ name }: Element): boolean => name === "build" || name === "reporting";
  const sections = xmlElements(text).flatMap(({ children }) => children);
  return sections.flatMap((section) =>
    [section, ...descendantsOf(section)]
      .filter(({ name }) => name === "dependency" || name === "parent" || name === "plugin")
      .map((entry) => ({
        name: `${childText(entry, "groupId")}:${childText(entry, "artifactId")}`,
        // A parent in the same build moves with each release.
        version:
          entry.name === "parent" && childText(entry, "version").endsWith("-SNAPSHOT")
            ? ""
            : childText(entry, "version"),
        production: !isBuild(section) && entry.name !== "plugin" && childText(entry, "scope") !== "test",
        onlyPins: section.name === "dependencyManagement",
        line: lineAt(entry.offset),
      })),
  );
}

function readGradle(text: string): Declared[] {
  const code = text.replace(GRADLE_COMMENT, (comment) => comment.replace(/[^\n]/g, " "));
  const lineAt = lineFinder(code);
  return [...code.matchAll(GRADLE_DEPENDENCY)].map((match) => {
    const [configuration = "", group, artifact, version = ""] = match.slice(1).filter(Boolean);
    return {
      name: `${group}:${artifact}`,
      version,
      production: SHIPPED_CONFIGURATION.test(configuration),
      line: lineAt(match.index),
    };
  });
}

/** A catalog does not say who uses a library, so those that tests do not plainly own count as shipped. */
function readCatalog(text: string): Declared[] {
  const catalog = readToml(text);
  return entriesAt(catalog, "libraries").map(([alias, entry]) => {
    const written = textAt(entry) ?? textAt(entry, "module") ?? `${textAt(entry, "group")}:${textAt(entry, "name")}`;
    const [group, artifact, inline] = written.split(":");
    const reference = textAt(entry, "version", "ref");
    const version = inline ?? textAt(entry, "version") ?? textAt(catalog, "versions", reference ?? "") ?? "";
    const line = reference ? lineNaming(text, reference, "[versions]") : lineNaming(text, alias, "[libraries]");
    return { name: `${group}:${artifact}`, version, production: !/test|junit|mock|assert|plugin/i.test(written), line };
  });
}
