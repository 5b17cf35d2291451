import { createHash } from "node:crypto";
import { nameKey, type Reviewed } from "./reviews.js";

/**
 * What a `success` rests on, besides its commit. It travels with the status, so that the next run can tell at once
 * whether the success still holds. It can only withdraw a success: the verdict never depends on it.
 */
export interface Ground {
  /** A digest of the branches that the change was judged against. */
  branches: string;
  needed: number;
  /** A digest of each approval that counted. */
  approvals: string[];
}

interface Branches {
  baseBranch: string;
  policyBranch: string;
}

// The most that a level can ask for. It keeps the status's address short.
const MAX_APPROVALS = 10;
const WRITTEN = /^([0-9a-f]{8})-(\d+)((?:-[0-9a-f]{8})*)$/;

export function groundOf(branches: Branches, needed: number, approvals: readonly Reviewed[]): Ground {
  return { branches: branchDigest(branches), needed, approvals: approvals.slice(0, MAX_APPROVALS).map(approvalDigest) };
}

export function hasSameBranches(ground: Ground, branches: Branches): boolean {
  return ground.branches === branchDigest(branches);
}

export function hasItsApprovals(ground: Ground, standing: readonly Reviewed[]): boolean {
  return standing.filter((approval) => ground.approvals.includes(approvalDigest(approval))).length >= ground.needed;
}

export function formatGround({ branches, needed, approvals }: Ground): string {
  return [branches, needed, ...approvals].join("-");
}

export function parseGround(text: string): Ground | undefined {
  const [, branches, needed, approvals = ""] = WRITTEN.exec(text) ?? [];
  return branches ? { branches, needed: Number(needed), approvals: approvals.split("-").slice(1) } : undefined;
}

function branchDigest({ baseBranch, policyBranch }: Branches): string {
  return digest(`${baseBranch} ${policyBranch}`);
}

function approvalDigest({ login, commit }: Reviewed): string {
  return digest(`${nameKey(login)} ${commit}`);
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}
