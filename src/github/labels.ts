import type { Settings } from "../config/settings.js";
import { LEVELS, type Level } from "../model/level.js";
import type { GitHub } from "./client.js";
import { ignoreMissing, isForbidden, isHidden } from "./failures.js";
import type { PullRequest } from "./pull-request.js";

export interface Label {
  name: string;
  color: string;
  description: string;
}

/** Every label that one instance of the action may add or remove. */
export type OwnLabels = Record<Level | "adrReview", Label>;

// What GitHub gives a label that comes into being by being applied.
const UNSTYLED_COLOR = "ededed";

const ENDS_IN_LEVEL = new RegExp(`(?<![a-z])(?:${LEVELS.join("|")})$`, "i");

export function ownLabels({ levelPrefix, adrReview }: Settings["labels"], prefix: string): OwnLabels {
  const level = (name: Level, color: string) => ({
    name: `${prefix}${levelPrefix}${name}`,
    color,
    description: `Faultline rates this change ${name} risk`,
  });
  return {
    low: level("low", "2da44e"),
    medium: level("medium", "d4a72c"),
    high: level("high", "e16f24"),
    critical: level("critical", "cf222e"),
    adrReview: { name: prefix + adrReview, color: "8250df", description: "An architecture decision needs a review" },
  };
}

export function labelledLevel(pull: PullRequest, own: OwnLabels): Level | undefined {
  return LEVELS.findLast((level) => pull.labels.some((name) => isNamed(own[level], name)));
}

/** One by one, since replacing the whole set would erase what someone else adds meanwhile. */
export async function syncLabels(github: GitHub, pull: PullRequest, own: OwnLabels, wanted: Label[]): Promise<void> {
  const { api, repository } = github;
  const isAmong = (labels: Label[], name: string) => labels.some((label) => isNamed(label, name));
  const stale = pull.labels.filter((name) => isAmong(Object.values(own), name) && !isAmong(wanted, name));
  const missing = wanted.filter((label) => !pull.labels.some((name) => isNamed(label, name)));
  // Removing comes first: if adding fails, no label is better than a wrong one.
  for (const name of stale) {
    await api.issues.removeLabel({ ...repository, issue_number: pull.number, name }).catch(ignoreMissing);
  }
  if (missing.length === 0) return;
  await addLabels(github, pull.number, missing).catch(async (error) => {
    if (missing.length === 1 || !isForbidden(error)) throw error;
    // Without `issues: write`, one label that does not exist yet loses the whole request.
    await Promise.allSettled(missing.map((label) => addLabels(github, pull.number, [label])));
    throw error;
  });
}

/**
 * For a run that reached no verdict, and may not know the configured names. If the configuration renamed
 * the labels, one of `own` is someone else's. So it stays when another label could be the renamed one.
 */
export async function removeLevelLabel(github: GitHub, pull: PullRequest, own: OwnLabels): Promise<void> {
  const levelled = pull.labels.filter((name) => ENDS_IN_LEVEL.test(name));
  if (levelled.length === 1) await syncLabels(github, { ...pull, labels: levelled }, own, []);
}

async function addLabels({ api, repository }: GitHub, number: number, labels: Label[]): Promise<void> {
  const names = labels.map((label) => label.name);
  const { data } = await api.issues.addLabels({ ...repository, issue_number: number, labels: names });
  const unstyled = data.filter((applied) => applied.color === UNSTYLED_COLOR && !applied.description);
  try {
    for (const label of labels.filter((label) => unstyled.some(({ name }) => isNamed(label, name)))) {
      await api.issues.updateLabel({ ...repository, ...label });
    }
  } catch (error) {
    // A label that was made without a colour can be applied without `issues: write`, but not changed.
    if (!isHidden(error)) throw error;
  }
}

function isNamed(label: Label, name: string): boolean {
  return label.name.toLowerCase() === name.toLowerCase();
}
