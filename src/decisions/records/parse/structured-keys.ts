// The keys of front matter whose values are lists of maps, which the outline does not keep.
import { parse } from "yaml";
import { constraintsSchema } from "../../../config/constraints-schema.js";
import type { Constraint } from "../../../config/settings.js";
import { messageOf } from "../../../model/errors.js";
import type { Problem } from "../record.js";

/** One key is parsed by itself, so that a title with a colon elsewhere does not take it down. */
function blockOf(frontMatter: string, key: string): { line: number; read(): unknown } | undefined {
  const found = new RegExp(`^${key}[ \\t]*:.*(?:\\n(?![^\\s#-]).*)*`, "im").exec(frontMatter);
  if (!found) return undefined;
  const read = (): unknown =>
    Object.values(parse(found[0], { schema: "failsafe", prettyErrors: false, logLevel: "error" }))[0];
  return { line: frontMatter.slice(0, found.index).split("\n").length, read };
}

export function readConstraints(file: string, frontMatter: string): { constraints: Constraint[]; problems: Problem[] } {
  const block = blockOf(frontMatter, "constraints");
  const unread = (cause: string) => {
    const message = `The constraints of \`${file}\` are not enforced: ${cause}`;
    return { constraints: [], problems: [{ code: "unreadable-constraint", file, line: block?.line, message }] };
  };
  try {
    const parsed = constraintsSchema.safeParse(block?.read() || []);
    if (parsed.success) return { constraints: parsed.data, problems: [] };
    const [issue] = parsed.error.issues;
    if (issue?.code === "unrecognized_keys")
      return unread(`"${issue.keys[0]}" is no key. ${issue.message.split("\n")[0]}`);
    const key = issue?.path.findLast((part) => typeof part === "string");
    return unread(`${key ? `"${String(key)}"` : "each"} ${issue?.message}.`);
  } catch (error) {
    return unread(`${messageOf(error)}. Correct the YAML, with quotes around patterns.`);
  }
}

/** adrkit lists what a record affects, and each entry of the type `path` is a glob. */
export function readAffectedPaths(frontMatter: string): string[] {
  return affected(frontMatter).flatMap((entry) => {
    const { type, pattern, negate } = Object(entry) as Record<string, unknown>;
    return type === "path" && typeof pattern === "string" ? [negate === "true" ? `!${pattern}` : pattern] : [];
  });
}

function affected(frontMatter: string): unknown[] {
  try {
    return [blockOf(frontMatter, "affects")?.read() ?? []].flat();
  } catch {
    // Other teams use the same key for prose, which need not be YAML.
    return [];
  }
}
