import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";

/** File contents by path. Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

/** A folder that is removed when the run ends. */
export function temporaryFolder() {
  return mkdtempSync(join(inject("runFolder"), "folder-"));
}

/** A real git repository on branch `main`, whose commits are an hour apart from a fixed date. */
export class TestRepository {
  readonly dir = temporaryFolder();
  private time = Date.parse("2026-01-01T00:00:00Z");

  constructor(files?: Files, objectFormat = "sha1") {
    this.git("init", "--quiet", "--initial-branch=main", `--object-format=${objectFormat}`);
    if (files) this.commit("Start the project", files);
  }

  git(...args: string[]) {
    const date = new Date(this.time).toISOString();
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      // Or every commit would start a second process.
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "maintenance.auto",
      GIT_CONFIG_VALUE_0: "false",
      GIT_AUTHOR_NAME: "Test",
      GIT_AUTHOR_EMAIL: "test@example.com",
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_NAME: "Test",
      GIT_COMMITTER_EMAIL: "test@example.com",
      GIT_COMMITTER_DATE: date,
    };
    return execFileSync("git", args, {
      cwd: this.dir,
      env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    }).trim();
  }

  write(files: Files) {
    for (const [path, contents] of Object.entries(files)) {
      const target = join(this.dir, path);
      if (contents === null) rmSync(target);
      else {
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, contents);
      }
    }
  }

  /** Commits the files and anything else in the working tree, and returns the commit's id. */
  commit(message: string, files: Files = {}, date?: string) {
    this.time = date ? Date.parse(date) : this.time + 3_600_000;
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  branch(name: string) {
    this.git("checkout", "--quiet", "-b", name);
  }
}
