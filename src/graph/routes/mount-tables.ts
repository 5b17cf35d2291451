import type { MountFact } from "../../languages/routing.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { optionsOf } from "../resolve/value.js";

/**
 * A mount in a loop, as in `router.use(row.path, row.router)`, stands for one mount for each row of its
 * table. Any other stands for itself. @returns Each with the file that its child is written in.
 */
export function mountsOfRows(
  resolver: Resolver,
  fact: MountFact,
  file: SourceFile,
): { fact: MountFact; home: SourceFile }[] {
  const { child, prefix = [] } = fact;
  const column = prefix.find((part) => typeof part === "object");
  const path = column?.value;
  if (child.op !== "member" || path?.op !== "member" || path.of !== child.of) return [{ fact, home: file }];
  const rows = optionsOf(resolver.read(child.of, resolver.frameOf(file))).flatMap((row) => {
    const router = row.is === "record" && row.expr.fields.get(child.name);
    if (!router) return [];
    const filled = prefix.map((part) => (part === column ? (row.expr.paths?.get(path.name) ?? part) : part));
    return { fact: { ...fact, child: router, prefix: filled }, home: row.frame.file };
  });
  return rows.length > 0 ? rows : [{ fact, home: file }];
}
