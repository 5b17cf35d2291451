import type { Git } from "./git.js";

/** What Faultline must know of the user's git configuration. */
export interface GitSettings {
  /** The remote from which a partial clone gets what it lacks. */
  promisor: string | undefined;
  /** The names of the clean and smudge filters. */
  filters: string[];
  /** Whether git stores CRLF line ends as LF. */
  normalisesLineEnds: boolean;
  initialBranch: string | undefined;
}

const OFF = /^(false|no|off|0|)$/i;

export async function readGitSettings(git: Git): Promise<GitSettings> {
  const values = new Map<string, string>();
  for (const entry of (await git.run(["config", "--list", "-z"])).split("\0")) {
    const end = entry.indexOf("\n");
    if (end < 0) values.set(entry, "true");
    else values.set(entry.slice(0, end), entry.slice(end + 1));
  }
  const isOn = (key: string): boolean => !OFF.test(values.get(key) ?? "");
  const sections = (pattern: RegExp): string[] => [...values.keys()].flatMap((key) => pattern.exec(key)?.[1] ?? []);
  return {
    promisor:
      values.get("extensions.partialclone") ??
      sections(/^remote\.(.+)\.promisor$/).find((remote) => isOn(`remote.${remote}.promisor`)),
    filters: [...new Set(sections(/^filter\.(.*)\.[a-z]+$/s))],
    normalisesLineEnds: isOn("core.autocrlf"),
    initialBranch: values.get("init.defaultbranch"),
  };
}
