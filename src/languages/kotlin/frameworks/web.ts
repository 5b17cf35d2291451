import { CONFIGURES, WEB_FRAMEWORKS as SHARED } from "../../java/frameworks/web.js";
import type { Framework } from "../../routing.js";
import type { ParsedFile } from "../../toolkit/tree-reader.js";
import { KTOR, readKtor } from "./ktor.js";
import { readPaths } from "./paths.js";
import { readSpring } from "./spring.js";

export const WEB_FRAMEWORKS: readonly Framework[] = [...SHARED, KTOR];

/** Matches the files in which routes or filters are read from the bodies of functions. */
export const READS_BODIES = new RegExp(`io\\.ktor|${CONFIGURES.source}`);

/** Adds a file's routes, what runs around them, and the constants that their paths may hold. */
export function readFrameworks({ root, text, facts }: ParsedFile): void {
  readSpring(root, text, facts);
  readPaths(root, facts);
  readKtor(root, text, facts);
}
