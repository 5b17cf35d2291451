import type { PastIssue } from "../../model/report.js";
import type { Past } from "../log/change-log.js";
import { recogniseCodelessFix } from "./fix-recogniser.js";

/** The fixes that touched no code and led to this version of a file, back to when it got its path. */
export function codelessFixes(past: Past, path: string, blob: string): PastIssue[] {
  const fixes: PastIssue[] = [];
  const versions = new Set([blob]);
  for (const version of versions) {
    for (const { change, edit } of past.stepsTo(path, version)) {
      const fix = recogniseCodelessFix(change.landing, change.edits);
      if (fix) fixes.push(fix);
      if (edit.before) versions.add(edit.before);
    }
  }
  return fixes;
}
