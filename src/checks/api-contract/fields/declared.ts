import type { Codebase } from "../../../graph/codebase.js";
import { lineageOf } from "../../../graph/routes/controllers.js";
import { extensionOf } from "../../../languages/registry.js";
import type { Entity } from "../../../source/entity.js";
import { DIALECTS, type Dialect, TYPESCRIPT } from "./dialects.js";

export interface Field {
  /** In the code. */
  name: string;
  file: string;
  line: number;
  required: boolean;
}

/** What a type or schema puts on the wire. */
export interface Fields {
  /** By the serialised name. A nested one's is dotted. */
  byName: Map<string, Field>;
  /** What else it takes fields from, that could not be read. */
  unseen: string[];
  /** What names all its fields, or decides which are left out, as written. */
  policy?: string;
}

const REACH = 400;
const RUST_ATTRIBUTES = /(?:#\[[^\]]*\]\s*(?:\/\/[^\n]*\n\s*)*)+$/;
const RECORD_COMPONENT = /(?:[^,(){};]|\([^()]*\))*$/;
// A line that ends in an open bracket goes on to the line that starts by closing it.
const PYTHON_STATEMENT = /^.*[([]\n[\s\S]*?(?:\n {0,4}[)\]].*|$)|^[^\n#]*/;

const POLICY = /\brename_all\s*=\s*"[^"]*"|^@Json(?:Naming|Include)\([^)]*\)|\balias_generator\s*=\s*[\w.]+/gm;

export const dialectOf = ({ file }: Entity): Dialect => DIALECTS[extensionOf(file.path)] ?? TYPESCRIPT;

/** With the attributes above it, which not every frontend counts as part of it. */
export function declarationOf({ file, definition: { start, end }, kind, name }: Entity): string {
  const { text } = file.source;
  const before = text.slice(Math.max(0, start - REACH), start);
  const isNameOnly = kind === "field" && end - start === name.length;
  if (isNameOnly && file.path.endsWith(".py"))
    return PYTHON_STATEMENT.exec(text.slice(start, start + REACH))?.[0] ?? "";
  return ((isNameOnly ? RECORD_COMPONENT : RUST_ATTRIBUTES).exec(before)?.[0] ?? "") + text.slice(start, end);
}

/** The fields of a class, struct or interface, its bases' included. Undefined for one that is not serialised. */
export function declaredFields(type: Entity, codebase: Codebase): Fields | undefined {
  const dialect = dialectOf(type);
  const lineage = [...new Set([...lineageOf(codebase.searchFor(type.file).resolver, type), type])];
  if (!dialect.isSerialised(lineage.map(declarationOf), type.name)) return undefined;
  const byName = new Map<string, Field>();
  for (const owner of lineage) {
    const { path, source, entities } = owner.file;
    for (const member of entities.filter((entity) => entity.parent === owner && isField(entity))) {
      const text = declarationOf(member);
      const name = dialect.nameOf(text, ownName(member));
      const line = source.lineAt(member.definition.start);
      if (name)
        byName.set(name, { name: member.name, file: path, line, required: dialect.isRequired(text, member.name) });
    }
  }
  // A type that is worked out from others, as by `Omit<…>` or `#[serde(flatten)]`, has fields that are not listed.
  const unseen =
    declarationOf(type).match(/\b(?:Omit|Pick|Partial|\w+Type)[<(]\s*\w+|flatten|&\s*[A-Z]\w*|=\s*[A-Z]\w*\s*&/g) ?? [];
  const policy = declarationOf(type).match(POLICY)?.join(" ").replace(/\s+/g, " ") ?? "";
  return { byName, unseen, policy };
}

/** Rust's frontend marks a field's name, to keep it apart from a method's. */
export const ownName = ({ name }: Entity): string => name.replace(/^\W+/, "");

/** A C# property is a method without a signature. */
function isField(member: Entity): boolean {
  const { kind, definition, file } = member;
  const isProperty = kind === "method" && !definition.signature && file.path.endsWith(".cs");
  const isOwn = !definition.static || file.path.endsWith(".py");
  return (
    (kind === "field" || isProperty) && isOwn && definition.end > definition.start && /^[A-Za-z]/.test(ownName(member))
  );
}
