import { LEVELS, type Level } from "../model/level.js";
import { type GitHub, PAGE_SIZE } from "./client.js";
import { clipToBytes, oneLine } from "./limits.js";

export interface GateStatus {
  context: string;
  state: "success" | "pending" | "error";
  description: string;
  url: string;
}

// GitHub rejects a description past 140 characters, or with one that takes four bytes.
const DESCRIPTION_BYTES = 140;
const FOUR_BYTE_CHARACTERS = /[\u{10000}-\u{10ffff}]/gu;

export async function setGateStatus({ api, repository }: GitHub, commit: string, status: GateStatus): Promise<void> {
  const description = oneLine(status.description).replace(FOUR_BYTE_CHARACTERS, "").replaceAll("`", "").trim();
  await api.repos.createCommitStatus({
    ...repository,
    sha: commit,
    context: status.context,
    state: status.state,
    description: clipToBytes(description, DESCRIPTION_BYTES),
    target_url: status.url,
  });
}

/** The level that the newest verdict on a commit began with, as in "High risk (50/100): …". */
export async function lastLevelAt(github: GitHub, commit: string, context: string): Promise<Level | undefined> {
  const { api, repository } = github;
  const { data } = await api.repos.listCommitStatusesForRef({ ...repository, ref: commit, per_page: PAGE_SIZE });
  return data
    .filter((status) => status.context === context)
    .flatMap((status) => LEVELS.filter((level) => status.description?.toLowerCase().startsWith(`${level} risk`)))[0];
}

/** The newest status of a context on a commit, which is the one that counts. */
export async function readGateStatus(
  { api, repository }: GitHub,
  commit: string,
  context: string,
): Promise<{ state: string; url: string } | undefined> {
  const parameters = { ...repository, ref: commit, per_page: PAGE_SIZE };
  for await (const { data } of api.paginate.iterator(api.repos.listCommitStatusesForRef, parameters)) {
    const newest = data.find((status) => status.context === context);
    if (newest) return { state: newest.state, url: newest.target_url ?? "" };
  }
  return undefined;
}
