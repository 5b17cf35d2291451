import type { Declaration } from "./declared.js";

// A string, or else a comment.
const COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/[^\n]*|\/\*[\s\S]*?\*\//g;
// Prisma's client fills these in, or keeps them to itself.
const CLIENT_ONLY =
  /@updatedAt\b|@?@ignore\b|@default\((?:cuid|uuid|nanoid|ulid)\(\d*\)\)|(?<=@relation\()(?:name:\s*)?"[^"]*",?|\bname:\s*"[^"]*"/g;
const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)\b/;

/** What a Prisma schema says of the database. Its grammar has one declaration to a line. */
export function prismaDeclarations(text: string): Declaration[] {
  const code = text.replace(COMMENT, (found, string?: string) => string ?? found.replace(/[^\n]/g, ""));
  const enums = new Set([...code.matchAll(/^\s*enum\s+(\w+)/gm)].map(([, name]) => name));
  const declarations: Declaration[] = [];
  const lines = code.split("\n");
  let block = { kind: "", name: "" };
  for (const [index, whole] of lines.entries()) {
    const [, kind, name] = /^\s*(\w+)\s+(\w+)\s*\{/.exec(whole) ?? [];
    const [, field = "", rest = ""] = /^\s*(@*\w+)\s*(.*)/.exec(whole) ?? [];
    const declare = (member: string, definition: string): void => {
      declarations.push({ name: member, definition: definition.replace(/[\s,]/g, ""), line: index + 1 });
    };
    if (kind && name) block = { kind, name: tableOf(lines.slice(index)) ?? name };
    else if (block.kind === "datasource" && field === "relationMode" && rest.includes("prisma")) declare(field, rest);
    else if ((block.kind === "model" || block.kind === "enum") && field && !/^@@(?:map|ignore)$/.test(field)) {
      const [type = "", ...attributes] = rest
        .replace(CLIENT_ONLY, "")
        .replace(/@map\([^)]*\)/, "")
        .split(/(?=@)/);
      const column = /@map\((?:name:\s*)?"([^"]*)"/.exec(rest)?.[1] ?? field;
      if (field.startsWith("@@")) declare(`${block.name} ${field}${type.replace(/\s/g, "")}`, "");
      else if (block.kind === "enum" || SCALAR.test(type) || enums.has(/\w+/.exec(type)?.[0])) {
        declare(
          `${block.name}.${column}`,
          type +
            attributes
              .map((attribute) => attribute.trim())
              .sort()
              .join(""),
        );
      } else {
        // A relation is in the database only as the foreign key of the side that has `fields`.
        const keys = /fields:\s*\[([^\]]*)\]/.exec(rest)?.[1];
        if (keys)
          declare(
            `${block.name} @relation(${keys.replace(/\s/g, "")})`,
            (rest.match(/on(?:Delete|Update):\s*\w+/g) ?? []).sort().join(),
          );
      }
    }
  }
  return declarations;
}

/** The `@@map` of the block that starts these lines. */
function tableOf(lines: readonly string[]): string | undefined {
  const body = lines.slice(
    0,
    lines.findIndex((line) => /^\s*\}/.test(line)),
  );
  return /@@map\((?:name:\s*)?"([^"]*)"/.exec(body.join("\n"))?.[1];
}
