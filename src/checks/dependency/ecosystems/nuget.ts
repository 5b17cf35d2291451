import { csharp } from "../../../languages/csharp/language.js";
import { escapeRegExp, lineFinder } from "../../../model/text.js";
import { childText, descendantsOf, xmlElements } from "../../input/xml.js";
import type { Ecosystem } from "../ecosystem.js";

const DECLARES = new Set(["PackageReference", "PackageVersion", "package"]);
// Central versions do not say who uses a package.
const FOR_DEVELOPMENT = /test|unit|moq|nsubstitute|autofixture|analyzer|coverlet|benchmark|assertions/i;

export const ecosystem: Ecosystem = {
  readManifest(text, _path, variables) {
    const lineAt = lineFinder(text);
    const entries = xmlElements(text)
      .flatMap(descendantsOf)
      .filter(({ name }) => DECLARES.has(name));
    return entries.map((entry) => {
      const settingOf = (key: string): string => entry.attributes[key] ?? childText(entry, key);
      const name = settingOf("Include") || settingOf("Update") || settingOf("id");
      const written = settingOf("Version") || settingOf("VersionOverride") || settingOf("version");
      return {
        name,
        version: written.replace(/\$\((\w+)\)/g, (property, key: string) => variables.get(key) ?? property),
        production: settingOf("PrivateAssets").toLowerCase() !== "all" && !FOR_DEVELOPMENT.test(name),
        line: lineAt(entry.offset),
      };
    });
  },
  readVariables(text) {
    const groups = xmlElements(text).flatMap(({ children }) => children.filter(({ name }) => name === "PropertyGroup"));
    return groups.flatMap(({ children }) => children.map(({ name, text: value }) => [name, value.trim()]));
  },
  idOf: (name) => name.toLowerCase(),
  imports: {
    language: csharp,
    ruleFor: (name) => ({
      word: name,
      line: new RegExp(`^\\s*(?:global\\s+)?using\\s+(?:static\\s+)?${escapeRegExp(name)}[.;]`),
    }),
    transitive: true,
  },
};
