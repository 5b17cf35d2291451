import { WEB_FRAMEWORKS as SHARED } from "../../java/frameworks/web.js";
import type { Framework } from "../../routing.js";
import type { ParsedFile } from "../../toolkit/tree-reader.js";
import { KTOR, readKtor } from "./ktor.js";
import { readPaths } from "./paths.js";
import { readSpring } from "./spring.js";

export const WEB_FRAMEWORKS: readonly Framework[] = [...SHARED, KTOR];

/** Adds a file's routes, what runs around them, and the constants that their paths may hold. */
export function readFrameworks({ root, text, facts }: ParsedFile): void {
  readSpring(root, text, facts);
  readPaths(root, facts);
  readKtor(root, text, facts);
}
