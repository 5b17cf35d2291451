import type { GitHub } from "../github/client.js";
import { describeFailure, isForbidden } from "../github/failures.js";
import type { Trigger } from "./event.js";
import type { Identity, Inputs } from "./inputs.js";
import type { Log } from "./log.js";
import type { Runner } from "./runner.js";

/** Enough to say on a commit that the action failed. */
export interface Reporter {
  runner: Runner;
  log: Log;
  github: GitHub;
  inputs: Identity & Pick<Inputs, "gate" | "comment">;
}

/** One run of the action. */
export interface Job extends Reporter {
  inputs: Inputs;
  trigger: Trigger;
  /** For the organisation's teams and members. */
  members: GitHub;
  /** A private folder that is removed when the run ends. */
  scratch: string;
  /** Aborted when the run is cancelled, or before `scratch` is removed. */
  ended: AbortSignal;
}

export interface Output {
  /** Completes "Could not …". */
  task: string;
  permission?: string;
  /** Whether its failure fails the job. A missing permission never does, since a fork's run cannot get one. */
  essential?: boolean;
}

/** Runs one output so that its failure stops no other. Gives undefined when it failed. */
export async function attempt<T>(log: Log, output: Output, write: () => Promise<T>): Promise<T | undefined> {
  try {
    return await write();
  } catch (error) {
    const reason = describeFailure(error);
    if (output.permission && isForbidden(error)) {
      log.warn(`Could not ${output.task}: the token needs ${output.permission} (${reason}).`);
    } else log[output.essential ? "error" : "warn"](`Could not ${output.task}. ${reason}`);
    return undefined;
  }
}

export async function succeeds(log: Log, output: Output, write: () => Promise<void>): Promise<boolean> {
  return (await attempt(log, output, () => write().then(() => true))) === true;
}
