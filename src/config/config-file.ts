import { readFile } from "node:fs/promises";
import { posix, win32 } from "node:path";
import { type Contents, type Snapshot, TOO_LARGE } from "../git/snapshot.js";
import { isBinary, NOT_TEXT } from "../model/bytes.js";
import { compareText } from "../model/collections.js";
import { messageOf, UserError } from "../model/errors.js";
import type { CheckInfo } from "../model/finding.js";
import { decodeText } from "../model/text.js";
import { DEFAULT_SETTINGS, type Settings } from "./settings.js";

// Room for several thousand scopes. The YAML parser needs seconds for more.
const MAX_CONFIG_BYTES = 1024 * 1024;

/** Settings, or plain text that gives the file, line and remedy of what is wrong. */
export type LoadedConfig = { settings: Settings } | { problem: string };

/** The files that may be meant by `path`, in any letter case and with either YAML ending. The first one counts. */
export function configFilesIn(snapshot: Snapshot, path: string): string[] {
  const exact = posix.normalize(path.trim().replaceAll("\\", "/"));
  const lower = exact.toLowerCase();
  const spellings = [lower, lower.replace(/\.yml$/, ".yaml"), lower.replace(/\.yaml$/, ".yml")];
  const found: string[] = [];
  for (const file of snapshot.files.keys()) {
    if (Math.abs(file.length - exact.length) <= 1 && spellings.includes(file.toLowerCase())) found.push(file);
  }
  return found.sort((a, b) => Number(b === exact) - Number(a === exact) || compareText(a, b));
}

/** The defaults when the snapshot has no such file. */
export async function loadFromSnapshot(
  snapshot: Snapshot,
  path: string,
  checks: readonly CheckInfo[],
): Promise<LoadedConfig> {
  const [file] = configFilesIn(snapshot, path);
  if (file === undefined) return { settings: DEFAULT_SETTINGS };
  const contents = (await snapshot.read([file])).get(file);
  if (contents === undefined) return { problem: `${file} could not be read.` };
  const loaded = await load(file, contents, checks);
  // Whoever can commit the file must not be able to make a runner read its disk.
  const outside = "settings" in loaded && loaded.settings.knowledge.find(win32.isAbsolute);
  if (!outside) return loaded;
  return { problem: `${file}: "knowledge" must name files by their path in the repository, not "${outside}".` };
}

export async function loadFromDisk(file: string, checks: readonly CheckInfo[]): Promise<LoadedConfig> {
  const contents = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "does not exist" : `cannot be read (${messageOf(error)})`;
    throw new UserError(`The configuration file "${file}" ${cause}. Check the path, or leave out --config.`);
  });
  return load(file, contents, checks);
}

async function load(file: string, contents: Contents, checks: readonly CheckInfo[]): Promise<LoadedConfig> {
  if (contents === TOO_LARGE || contents.length > MAX_CONFIG_BYTES) {
    return { problem: `${file} is larger than 1 MB. Move scopes into the records' front matter.` };
  }
  if (isBinary(contents)) return { problem: `${file} was not read: ${NOT_TEXT}.` };
  const { parseSettings } = await import("./parse-settings.js");
  const parsed = parseSettings(decodeText(contents), checks);
  if ("settings" in parsed) return parsed;
  return { problem: parsed.problems.map(({ line, message }) => `${file}, line ${line}: ${message}`).join("\n") };
}
