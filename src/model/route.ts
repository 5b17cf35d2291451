/** A route as `faultline routes` prints it. */
export interface ListedRoute {
  method: string;
  path: string;
  /** The path is known only in part. */
  partial: boolean;
  /** The id of the symbol that stands for it. */
  symbol: string;
  /** The id of its handler, unless that is written in place or is a library's. */
  handler?: string | undefined;
  file: string;
  line: number;
  /** Outermost first. */
  middleware: {
    name: string;
    arguments?: string | undefined;
    file: string;
    line: number;
    symbol?: string | undefined;
  }[];
}
