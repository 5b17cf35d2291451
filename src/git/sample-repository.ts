import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Git } from "./process/git.js";

export interface SampleCommit {
  branch: string;
  message: string;
  /** ISO 8601. */
  date: string;
  /** Added or replaced, by path. */
  files: Record<string, string>;
}

const IDENTITY = "Faultline demo <demo@faultline.invalid>";

// Git accepts this name for "no file" on Windows too.
const NO_USER_SETTINGS = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

/**
 * Lends a temporary repository in which each commit follows the one before, and removes it afterwards.
 * The commits have the same ids on every machine. None is checked out.
 */
export async function withSampleRepository<T>(
  commits: readonly SampleCommit[],
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "faultline-demo-"));
  try {
    const git = new Git(folder, NO_USER_SETTINGS);
    await git.run(["init", "--quiet", "--object-format=sha1"]);
    // An import passes through no index, filter, hook or signing program.
    await git.run(["fast-import", "--quiet"], { input: commits.map(importCommand).join("") });
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function importCommand({ branch, message, date, files }: SampleCommit, index: number): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const lines = [
    `commit refs/heads/${branch}`,
    `mark :${index + 1}`,
    `committer ${IDENTITY} ${Date.parse(date) / 1000} +0000`,
    data(message) + (index > 0 ? `\nfrom :${index}` : ""),
    ...Object.entries(files).flatMap(([path, text]) => [`M 100644 inline ${path}`, data(text)]),
  ];
  return `${lines.join("\n")}\n\n`;
}
