import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE_TO_RECORD, PROJECT_ROOT } from "../support/bundle.js";

const FOLDER = join(PROJECT_ROOT, "fixtures/releases/1.0.0");

/** A file of the release. While a release is being recorded, `written` becomes that file. */
export function released(name: string, written?: string | Uint8Array) {
  if (BUNDLE_TO_RECORD && written !== undefined) writeFileSync(join(FOLDER, name), written);
  return readFileSync(join(FOLDER, name));
}

export function releasedJson(name: string, written?: unknown) {
  const text = written === undefined ? undefined : `${JSON.stringify(written, null, 2)}\n`;
  return JSON.parse(released(name, text).toString());
}
