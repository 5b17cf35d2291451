import { basicCredentials } from "../git/remote/remote.js";
import { oneLine } from "../github/limits.js";
import type { Logger } from "../model/logger.js";
import type { Runner } from "./runner.js";

const TOKEN_INPUTS = ["github-token", "team-token"];
const PROGRESS_INTERVAL_MS = 2000;

/** The job's log. Nothing written here can act as a workflow command or show a secret. */
export class Log implements Logger {
  /** Whether an error was logged, which fails the job. */
  failed = false;
  private lastProgress = 0;
  private readonly secrets: string[];

  constructor(private readonly runner: Runner) {
    const tokens = TOKEN_INPUTS.map((name) => runner.input(name)).filter(Boolean);
    const encoded = tokens.map(basicCredentials);
    // The runner knows the tokens themselves, but not this form of them.
    for (const secret of encoded) runner.mask(secret);
    this.secrets = [...encoded, ...tokens, runner.input("webhook-url")].filter(Boolean);
  }

  progress(phase: string): void {
    const now = this.runner.clock.now();
    if (now - this.lastProgress < PROGRESS_INTERVAL_MS) return;
    this.lastProgress = now;
    this.info(phase);
  }

  info(message: string): void {
    this.runner.print("info", this.neutralised(message));
  }

  warn(message: string): void {
    this.runner.print("warning", this.neutralised(message));
  }

  error(message: string): void {
    this.failed = true;
    this.runner.print("error", this.neutralised(message));
  }

  /** For text that goes to GitHub, where the runner masks nothing. */
  redacted(text: string): string {
    return this.secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
  }

  /** The runner obeys `::` at the start of a line, and `##[` anywhere in one. */
  private neutralised(message: string): string {
    return oneLine(this.redacted(message))
      .replace(/^\s*::/, ": :")
      .replaceAll("##[", "## [");
  }
}
