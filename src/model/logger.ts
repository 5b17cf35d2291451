/** Messages may hold text from the analysed repository; each implementation neutralises it. */
export interface Logger {
  /** Names the phase that starts now. */
  progress(phase: string): void;
  info(message: string): void;
  warn(message: string): void;
}

export const silentLogger: Logger = { progress() {}, info() {}, warn() {} };
