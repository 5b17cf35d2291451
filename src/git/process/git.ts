import { simpleGit } from "simple-git";
import { UserError } from "../../model/errors.js";
import { type Environment, type GitConfig, gitEnvironment } from "./environment.js";

export interface RunOptions {
  /** Written to standard input. It must not be empty, or a command that reads it waits for ever. */
  input?: string;
  config?: GitConfig;
  /** Receives standard output as it comes, which is then left out of the result. It must not throw. */
  onOutput?: (chunk: Buffer) => void;
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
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

/** Runs git in one folder. Calls run side by side, and none starts a hook or a file system monitor. */
export class Git {
  constructor(
    readonly dir: string,
    private readonly env: Environment = {},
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
  async attempt(args: readonly string[], { input, config = [], onOutput }: RunOptions = {}): Promise<GitResult> {
    const { env, ...allowed } = gitEnvironment(this.env, config);
    const chunks: Buffer[] = [];
    let exitCode = -1;
    let stderr = "";
    await simpleGit({
      baseDir: this.dir,
      strict: true,
      ...allowed,
      input: () => input,
      // By default output is cut off 50 ms after the exit, which loses data while the main thread is busy.
      completion: { onClose: true, onExit: false },
      errors(_error, result) {
        exitCode = result.exitCode ?? -1;
        stderr = Buffer.concat(result.stdErr).toString().trim();
        return undefined;
      },
    })
      .env(env)
      .outputHandler((_command, stdout) => takeOutput(stdout, onOutput ?? ((chunk) => chunks.push(chunk))))
      .raw([...args]);
    if (exitCode < 0 && stderr.includes("spawn git ENOENT")) {
      throw new UserError("Git is not installed, or not on the PATH. Install git 2.31 or later and try again.");
    }
    return { exitCode, stdout: Buffer.concat(chunks), stderr };
  }
}

/** simple-git would keep all output and decode it, and it sleeps 50 ms after a command that printed nothing. */
function takeOutput(stdout: NodeJS.ReadableStream, receive: (chunk: Buffer) => void): void {
  stdout.removeAllListeners("data");
  stdout.on("data", receive);
  stdout.once("end", () => stdout.emit("data", Buffer.alloc(0)));
}
