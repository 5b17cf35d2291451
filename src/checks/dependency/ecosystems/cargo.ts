import { rust } from "../../../languages/rust/language.js";
import { escapeRegExp } from "../../../model/text.js";
import { type Declared, type Ecosystem, entriesAt, lineNaming, textAt } from "../ecosystem.js";
import { pinnedIn, readToml } from "../formats.js";

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

export const ecosystem: Ecosystem = {
  readManifest(text) {
    const manifest = readToml(text);
    const owners = [
      manifest,
      ...entriesAt(manifest, "target").map(([, target]) => target),
      Object.fromEntries(entriesAt(manifest, "workspace")),
    ];
    const inSection = (section: string): Declared[] =>
      owners
        .flatMap((owner) => entriesAt(owner, section))
        .map(([name, entry]) => ({
          name,
          version: textAt(entry) ?? textAt(entry, "version") ?? "",
          source: textAt(entry, "git") ?? textAt(manifest, "patch", "crates-io", name, "git"),
          production: section === "dependencies",
          line: lineNaming(text, name, section),
        }));
    return SECTIONS.flatMap(inSection);
  },
  readLock: (text) => pinnedIn(readToml(text), "package"),
  imports: {
    language: rust,
    ruleFor(name) {
      const word = name.replaceAll("-", "_");
      return {
        word,
        line: new RegExp(
          `^\\s*(?:pub\\s+)?(?:use|extern crate)\\s+${escapeRegExp(word)}\\b|^[^"]*(?<![\\w:.])${escapeRegExp(word)}::`,
        ),
      };
    },
  },
};
