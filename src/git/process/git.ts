import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { GitPluginError, simpleGit } from "simple-git";
import { UserError } from "../../model/errors.js";
import { type Environment, type GitConfig, gitEnvironment } from "./environment.js";

export interface RunOptions {
  /** Written to standard input. It must not be empty, or a command that reads it waits for ever. */
  input?: string;
  config?: GitConfig;
  /** For a command that talks to a server: ends it when it has printed nothing for this long. */
  silenceMs?: number;
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
  /** Whether `silenceMs` ended it. */
  timedOut?: boolean;
}

/** Git refused or failed. Its own message names the cause, which lies in the repository or the installation. */
export class GitFailure extends UserError {
  constructor(
    command: string,
    readonly result: GitResult,
  ) {
    super(`git ${command} failed: ${result.stderr || `exit code ${result.exitCode}`}`);
  }
}

const NOT_INSTALLED = "Git is not installed, or not on the PATH. Install git 2.31 or later and try again.";

// The helper that talks to the server outlives a git that is ended, and holds its pipes open.
const HELPER_GRACE_MS = 250;

/** Runs git in one folder. Calls run side by side, and none starts a hook or a file system monitor. */
export class Git {
  constructor(
    readonly dir: string,
    private readonly env: Environment = {},
    /** Ends the commands that are running, and refuses new ones. */
    private readonly cancelled?: AbortSignal,
  ) {}

  /** Standard output as text. Any exit code but 0 throws a `GitFailure`. */
  async run(args: readonly string[], options?: RunOptions): Promise<string> {
    return (await this.bytes(args, options)).toString();
  }

  async bytes(args: readonly string[], options?: RunOptions): Promise<Buffer> {
    const result = await this.attempt(args, options);
    if (result.exitCode !== 0) throw new GitFailure(args[0] ?? "", result);
    return result.stdout;
  }

  /** Leaves the exit code to the caller. */
  async attempt(args: readonly string[], { input, config = [], silenceMs }: RunOptions = {}): Promise<GitResult> {
    const { env, ...allowed } = gitEnvironment(this.env, config);
    let result: GitResult = { exitCode: -1, stdout: Buffer.alloc(0), stderr: "" };
    const git = simpleGit({
      baseDir: this.dir,
      strict: true,
      ...allowed,
      input: () => input,
      // By default output is cut off 50 ms after the exit, which loses data while the main thread is busy.
      completion: { onClose: true, onExit: silenceMs ? HELPER_GRACE_MS : false },
      timeout: { block: silenceMs ?? 0 },
      abort: this.cancelled,
      // Called after every command, and the one place that is given the exit code and the exact bytes.
      errors(error, { exitCode, stdOut, stdErr }) {
        result = resultOf(exitCode, stdOut, stdErr);
        if (error instanceof GitPluginError && error.plugin === "timeout") result.timedOut = true;
        return undefined;
      },
    });
    if (silenceMs) git.outputHandler((_command, stdout, stderr) => letProcessEnd(stdout, stderr));
    await git.env(env).raw([...args]);
    this.cancelled?.throwIfAborted();
    if (result.exitCode < 0 && result.stderr.includes("spawn git ENOENT")) throw new UserError(NOT_INSTALLED);
    return result;
  }

  /**
   * Passes on the output of `git cat-file --batch` as it comes. simple-git would keep all of it (ADR 0009).
   * @param receive Must not throw.
   */
  async streamObjects(ids: readonly string[], receive: (chunk: Buffer) => void): Promise<void> {
    const { env } = gitEnvironment(this.env, []);
    const child = spawn("git", ["cat-file", "--batch", "--buffer"], { cwd: this.dir, env, windowsHide: true });
    const stderr: Buffer[] = [];
    child.stdout.on("data", receive);
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    // The pipe breaks when git stops early, and then its exit code and message say why.
    child.stdin.on("error", () => {}).end(ids.map((id) => `${id}\n`).join(""));
    const [exitCode] = await once(child, "close");
    if (exitCode !== 0) throw new GitFailure("cat-file", resultOf(exitCode, [], stderr));
  }
}

/** A process that a signal ended has no exit code. */
function resultOf(exitCode: number | null, stdout: Buffer[], stderr: Buffer[]): GitResult {
  return { exitCode: exitCode ?? -1, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString().trim() };
}

/** Keeps a helper that still holds the pipes from keeping this process alive. */
function letProcessEnd(...pipes: NodeJS.ReadableStream[]): void {
  for (const pipe of pipes) (pipe as Socket).unref();
}
