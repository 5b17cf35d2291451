/** Messages may hold text from the analysed repository; each implementation neutralises it. */
export interface Logger {
  /** Says what starts now. It may be called thousands of times a second. */
  progress(phase: string): void;
  info(message: string): void;
  warn(message: string): void;
}

export const silentLogger: Logger = { progress() {}, info() {}, warn() {} };
