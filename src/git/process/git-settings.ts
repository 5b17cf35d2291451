import { remember } from "../../model/collections.js";
import type { Git } from "./git.js";

/** What Faultline must know of the user's git configuration. */
export interface GitSettings {
  /** The remote from which a partial clone gets what it lacks. */
  promisor: string | undefined;
  tracksExecutableBit: boolean;
  /** Without them, a symlink is checked out as a file that holds its target. */
  hasSymlinks: boolean;
  /** Whether git stores CRLF line ends as LF. */
  normalisesLineEnds: boolean;
  initialBranch: string | undefined;
}

const OFF = /^(false|no|off|0|)$/i;

const settingsByGit = new WeakMap<Git, Promise<GitSettings>>();

/** Read once, on first use. */
export function readGitSettings(git: Git): Promise<GitSettings> {
  return remember(settingsByGit, git, () => listSettings(git));
}

async function listSettings(git: Git): Promise<GitSettings> {
  const values = new Map<string, string>();
  for (const entry of (await git.run(["config", "--list", "-z"])).split("\0")) {
    const end = entry.indexOf("\n");
    if (end < 0) values.set(entry, "true");
    else values.set(entry.slice(0, end), entry.slice(end + 1));
  }
  const isOn = (key: string, byDefault = "false"): boolean => !OFF.test(values.get(key) ?? byDefault);
  const promisorKey = [...values.keys()].find((key) => /^remote\..+\.promisor$/.test(key) && isOn(key));
  return {
    promisor: values.get("extensions.partialclone") ?? promisorKey?.slice("remote.".length, -".promisor".length),
    tracksExecutableBit: isOn("core.filemode", "true"),
    hasSymlinks: isOn("core.symlinks", "true"),
    normalisesLineEnds: isOn("core.autocrlf"),
    initialBranch: values.get("init.defaultbranch"),
  };
}
