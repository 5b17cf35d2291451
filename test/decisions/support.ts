import { onTestFinished } from "vitest";
import { parseSettings } from "../../src/config/parse-settings.js";
import { openDecisions } from "../../src/decisions/decisions.js";
import { linesFilledBy } from "../../src/source/comments.js";
import { guessComments } from "../../src/source/guessed-comments.js";
import { snapshotOf } from "../support/snapshots.js";

export function record(title: string, { status = "Accepted", decision = "We do it.", front = "", rest = "" } = {}) {
  return `${front && `---\n${front}\n---\n`}# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\n${decision}\n\n${rest}\n`;
}

export async function decisionsIn(snapshot, config = "", rows = []) {
  const decisions = await openDecisions(snapshot, parseSettings(config).settings, { decisions: rows, complete: true });
  onTestFinished(() => decisions.close());
  return decisions;
}

export async function decisionsOf(files, config = "", rows = []) {
  return decisionsIn(await snapshotOf(files), config, rows);
}

/** The symbol with this id, on the given lines of `text`. */
export function subject(id: string, { text = "", lines = [1, 1], definitions = 1, kind = "function" } = {}) {
  const [file, qualified] = id.split("#");
  const [startLine, endLine] = lines;
  const symbol = { id, name: qualified.split("(")[0].split(".").at(-1), kind, file, startLine, endLine };
  const commentLines = () => linesFilledBy(guessComments(text), text);
  return {
    versions: [{ symbol, text, ownLines: [{ start: startLine, end: endLine }], commentLines }],
    countDefinitions: () => definitions,
  };
}
