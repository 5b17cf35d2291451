import type { Connection, RepositoryName } from "../github/client.js";

/** Everything that the action takes from the machine it runs on, and everything it hands back. */
export interface Runner extends Connection {
  event: { name: string; payload: unknown };
  repository: RepositoryName;
  serverUrl: string;
  /** The page of this workflow run. */
  runUrl: string;
  /** The job's id, which also names its check unless the workflow gives it a `name`. */
  jobName: string;
  /** Aborted when the run is cancelled. */
  cancelled: AbortSignal;
  workspace: string;
  /** A folder outside the workspace that later steps can read. */
  temporaryFolder: string;
  /** Empty when it is not set. */
  input(name: string): string;
  /** Posts JSON through the runner's proxy, and gives the answer's status. */
  postJson(url: string, body: unknown): Promise<number>;
  /** Writes the line as it is. Use a `Log`, which makes it safe. */
  print(kind: "info" | "warning" | "error", line: string): void;
  mask(secret: string): void;
  setOutput(name: string, value: string): void;
  appendSummary(markdown: string): Promise<void>;
}
