import { channel } from "node:diagnostics_channel";
import type { Logger } from "../model/logger.js";
import { safeText } from "../render/terminal/safe-text.js";

const QUIET_MILLISECONDS = 1000;

// A terminal redraws one line, while a log gets a new one each time.
const REDRAW_MILLISECONDS = 100;
const LOG_MILLISECONDS = 2000;

const CLEAR_LINE = "\r\u001b[K";

// The speed benchmark listens, to split a run's time by phase.
const PROGRESS_CHANNEL = "faultline:progress";

type Stream = Pick<NodeJS.WriteStream, "write"> & { isTTY?: boolean };

/** Keeps quiet about progress until a run has taken a second. */
export class StderrLogger implements Logger {
  private phase: string | undefined;
  private nextAt = QUIET_MILLISECONDS;
  private drawn = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly stream: Stream,
    private readonly now: () => number,
  ) {}

  progress(phase: string): void {
    this.phase = phase;
    channel(PROGRESS_CHANNEL).publish(phase);
    // Parsing keeps timers from firing, and waiting for git brings no new phase, so both are needed.
    this.timer ??= setInterval(() => this.show(), REDRAW_MILLISECONDS).unref();
    this.show();
  }

  info(message: string): void {
    this.print(safeText(message));
  }

  warn(message: string): void {
    this.print(`warning: ${safeText(message)}`);
  }

  /** Takes the progress line away, before a result or an error is printed. */
  finish(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.phase = undefined;
    this.erase();
  }

  private show(): void {
    if (this.phase === undefined || this.now() < this.nextAt) return;
    const line = `${safeText(this.phase)}…`;
    this.drawn = Boolean(this.stream.isTTY);
    this.stream.write(this.drawn ? CLEAR_LINE + line : `${line}\n`);
    this.nextAt = this.now() + (this.drawn ? REDRAW_MILLISECONDS : LOG_MILLISECONDS);
    this.phase = undefined;
  }

  private print(line: string): void {
    this.erase();
    this.stream.write(`${line}\n`);
  }

  private erase(): void {
    if (this.drawn) this.stream.write(CLEAR_LINE);
    this.drawn = false;
  }
}
