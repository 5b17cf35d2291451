import { isScalar, parseDocument, visit } from "yaml";

/** The record folders that a `.log4brains.yml` names, for the project and for each package. */
export function log4brainsFolders(text: string): string[] {
  const folders: string[] = [];
  visit(parseDocument(text), {
    Pair(_, { key, value }) {
      if (String(key).toLowerCase() === "adrfolder" && isScalar(value)) folders.push(String(value.value ?? ""));
    },
  });
  return folders;
}
