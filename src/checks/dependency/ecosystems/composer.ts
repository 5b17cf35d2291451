import { type Ecosystem, entriesAt, lineNaming, textAt } from "../ecosystem.js";
import { pinnedIn, readJson } from "../formats.js";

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
    return [...pinnedIn(lock, "packages"), ...pinnedIn(lock, "packages-dev")];
  },
};
