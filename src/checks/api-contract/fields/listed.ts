import type { Outline, OutlineCall } from "../../../languages/outline.js";
import type { Entity } from "../../../source/entity.js";
import { literalOf, nodesOf } from "../outlines.js";
import { declarationOf, type Fields } from "./declared.js";

// Zod, Valibot, TypeBox, Joi and Yup.
const OBJECT_SCHEMA = /\b(?:z|v|t|Type|Joi|joi|yup|Yup)\s*\.\s*(?:strict|loose)?[oO]bject\(/;
const LIBRARY = /^(?:z|v|t|Type|Joi|joi|yup|Yup)(?:\.coerce)?$/;
const OPTIONAL_BY_DEFAULT = /^(?:joi|yup)$/i;
const TAKES_FIELDS = /^(?:(?:strict|loose)?[oO]bject|keys|shape|extend)$/;
const MAKES_OPTIONAL = /^(?:[oO]ptional|nullish|default|prefault|catch|any|unknown|preprocess)$/;
const DERIVES = /^(?:merge|and|pick|omit|partial|concat|intersection)$/;

const META_FIELDS = /\bclass Meta\b[\s\S]*\bfields\s*=\s*[[(]/;

export const listsFields = (symbol: Entity): boolean => {
  const text = declarationOf(symbol);
  return symbol.isType ? META_FIELDS.test(text) && /Serializer/.test(text) : OBJECT_SCHEMA.test(text);
};

/** The fields that a symbol lists as data: in a validation schema, or in a Django serialiser's `Meta`. */
export function listedFields(symbol: Entity): Fields {
  const { file, definition } = symbol;
  const fields: Fields = { byName: new Map(), unseen: [] };
  const isWithin = ({ start }: { start: number }): boolean => start >= definition.start && start < definition.end;
  const add = (name: string, offset: number, required: boolean): void => {
    fields.byName.set(name, { name, file: file.path, line: file.source.lineAt(offset), required });
  };
  const nodes = nodesOf(file.source.outline());
  if (symbol.isType) {
    const lists = nodes.flatMap((node) => (node.kind === "binding" && node.name === "fields" ? node.value : []));
    for (const item of lists.flatMap(nodesOf)) {
      if (item.kind === "text" && isWithin(item)) add(literalOf(item) ?? "", item.start, false);
    }
    fields.byName.delete("");
    fields.unseen = declarationOf(symbol).match(/\w+\.Meta\.fields|\*\w+/g) ?? [];
    return fields;
  }

  const done = new Set<Outline>();
  const read = (call: OutlineCall, prefix: string): void => {
    const [record] = call.positional;
    if (DERIVES.test(call.name) && !done.has(call)) fields.unseen.push(call.name);
    if (done.has(call) || !TAKES_FIELDS.test(call.name) || record?.kind !== "record") return;
    done.add(call);
    if (call.receiver?.kind === "name" && !LIBRARY.test(call.receiver.name)) fields.unseen.push(call.receiver.name);
    for (const [key, value] of record.fields) {
      if (key.startsWith("...")) fields.unseen.push(key);
      else add(prefix + key, value.kind === "call" ? value.start : call.start, isRequired(value));
      const inner = nodesOf(value).filter((node) => node.kind === "call");
      for (const nested of inner) read(nested, `${prefix}${key}.`);
    }
  };
  for (const node of nodes) if (node.kind === "call" && isWithin(node)) read(node, "");
  return fields;
}

/** A schema that is named and not written out may be optional. */
function isRequired(schema: Outline): boolean {
  const names: string[] = [];
  let node: Outline | undefined = schema;
  for (; node?.kind === "call"; node = node.receiver) names.push(node.name);
  if (node?.kind !== "name" || !LIBRARY.test(node.name)) return false;
  return OPTIONAL_BY_DEFAULT.test(node.name)
    ? names.includes("required")
    : !names.some((name) => MAKES_OPTIONAL.test(name));
}
