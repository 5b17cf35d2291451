import type { Codebase } from "../../../graph/codebase.js";
import { lineageOf } from "../../../graph/routes/controllers.js";
import type { Serialisation } from "../../../languages/serialisation.js";
import { PUBLIC_FIELDS } from "../../../languages/toolkit/serialisation.js";
import type { Entity } from "../../../source/entity.js";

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

const POLICY = /\brename_all\s*=\s*"[^"]*"|^@Json(?:Naming|Include)\([^)]*\)|\balias_generator\s*=\s*[\w.]+/gm;

/** How the serialisers of its language read it. */
export const serialisationOf = ({ file }: Entity): Serialisation => file.frontend?.serialisation ?? PUBLIC_FIELDS;

/** With the attributes above it, which not every frontend counts as part of it. */
export function declarationOf(entity: Entity): string {
  const { file, kind, name } = entity;
  const { start, end } = entity.definition;
  const { text } = file.source;
  const before = text.slice(Math.max(0, start - REACH), start);
  const isNameOnly = kind === "field" && end - start === name.length;
  const { restOfField } = serialisationOf(entity);
  if (isNameOnly && restOfField) return restOfField.exec(text.slice(start, start + REACH))?.[0] ?? "";
  return ((isNameOnly ? RECORD_COMPONENT : RUST_ATTRIBUTES).exec(before)?.[0] ?? "") + text.slice(start, end);
}

/** The fields of a class, struct or interface, its bases' included. Undefined for one that is not serialised. */
export function declaredFields(type: Entity, codebase: Codebase): Fields | undefined {
  const serialisation = serialisationOf(type);
  const lineage = [...new Set([...lineageOf(codebase.searchFor(type.file).resolver, type), type])];
  if (!serialisation.isSerialised(lineage.map(declarationOf), type.name)) return undefined;
  const byName = new Map<string, Field>();
  for (const owner of lineage) {
    const { path, source, entities } = owner.file;
    for (const member of entities.filter((entity) => entity.parent === owner && isField(entity))) {
      const text = declarationOf(member);
      const name = serialisation.nameOf(text, ownName(member));
      const line = source.lineAt(member.definition.start);
      if (name)
        byName.set(name, {
          name: member.name,
          file: path,
          line,
          required: serialisation.isRequired(text, member.name),
        });
    }
  }
  // A type that is worked out from others, as by `Omit<…>` or `#[serde(flatten)]`, has fields that are not listed.
  const unseen =
    declarationOf(type).match(/\b(?:Omit|Pick|Partial|\w+Type)[<(]\s*\w+|flatten|&\s*[A-Z]\w*|=\s*[A-Z]\w*\s*&/g) ?? [];
  const policy = declarationOf(type).match(POLICY)?.join(" ").replace(/\s+/g, " ") ?? "";
  return { byName, unseen, policy };
}

/** Rust's frontend marks a field's name, to keep it apart from a method's. */
const ownName = ({ name }: Entity): string => name.replace(/^\W+/, "");

function isField(member: Entity): boolean {
  const { kind, definition } = member;
  const { hasProperties, hasStaticFields } = serialisationOf(member);
  const isProperty = hasProperties === true && kind === "method" && !definition.signature;
  const isOwn = !definition.static || hasStaticFields === true;
  return (
    (kind === "field" || isProperty) && isOwn && definition.end > definition.start && /^[A-Za-z]/.test(ownName(member))
  );
}
