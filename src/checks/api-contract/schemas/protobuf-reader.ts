import protobuf from "protobufjs";
import { Unreadable } from "../../input/text.js";
import type { Part } from "./sides.js";

/** A message, enum or service. Its id is its full name. */
export interface Declaration extends Part {
  kind: "message" | "enum" | "service";
  /** Without the package. */
  name: string;
  /** The full name of the message or package around it. */
  scope: string;
  deprecated: boolean;
  members: Member[];
  reserved: readonly (string | readonly number[])[];
}

/** A field, an enum's value or a method. */
export interface Member {
  name: string;
  file: string;
  line: number;
  number?: number;
  /** As written, a word at a time: `repeated`, `Item`. */
  type: string[];
  required?: boolean;
  oneof?: string | undefined;
  jsonName?: string;
  deprecated: boolean;
}

type Options = Record<string, unknown> | undefined;

const OPENS_SCOPE = new Set(["message", "enum", "service"]);

export function readProtobuf(text: string, file: string): Declaration[] {
  const parsed = parse(text);
  const lines = linesOfNames(text);
  const prefix = parsed.package ? `${parsed.package}.` : "";
  const declarationsIn = (parent: protobuf.NamespaceBase): Declaration[] =>
    parent.nestedArray.flatMap((object) => {
      const inner = object instanceof protobuf.Namespace ? declarationsIn(object) : [];
      const id = object.fullName.slice(1);
      const name = id.slice(prefix.length);
      const line = lines.get(name) ?? 1;
      const body = bodyOf(object, (member) => ({ name: member, file, line: lines.get(`${name}.${member}`) ?? line }));
      const scope = parent.fullName.slice(1);
      return body
        ? [{ ...body, id, name, scope, file, line, deprecated: isDeprecated(object.options) }, ...inner]
        : inner;
    });
  return declarationsIn(parsed.root);
}

function parse(text: string): protobuf.IParserResult {
  try {
    return protobuf.parse(text, { keepCase: true });
  } catch (error) {
    const { message } = error as Error;
    const line = /line (\d+)\)$/.exec(message)?.[1];
    const cause = message.replace(/ \(line \d+\)$/, "").replace("token 'null'", "end of the file");
    throw new Unreadable(`it is not valid protobuf: ${cause}`, line === undefined ? undefined : Number(line));
  }
}

const isDeprecated = (options: Options): boolean => options?.deprecated === true;

function bodyOf(
  object: protobuf.ReflectionObject,
  place: (name: string) => Pick<Member, "name" | "file" | "line">,
): Pick<Declaration, "kind" | "members" | "reserved"> | undefined {
  if (object instanceof protobuf.Type) {
    const members = object.fieldsArray.map((field) => ({ ...place(field.name), ...traitsOf(field) }));
    return { kind: "message", members, reserved: object.reserved ?? [] };
  }
  if (object instanceof protobuf.Enum) {
    const members = Object.entries(object.values).map(([name, number]) => ({
      ...place(name),
      number,
      type: [],
      deprecated: isDeprecated(object.valuesOptions?.[name]),
    }));
    return { kind: "enum", members, reserved: object.reserved ?? [] };
  }
  if (!(object instanceof protobuf.Service)) return undefined;
  const stream = (isStream: boolean | undefined): string[] => (isStream ? ["stream"] : []);
  const members = object.methodsArray.map((rpc) => ({
    ...place(rpc.name),
    type: [...stream(rpc.requestStream), rpc.requestType, "returns", ...stream(rpc.responseStream), rpc.responseType],
    deprecated: isDeprecated(rpc.options),
  }));
  return { kind: "service", members, reserved: [] };
}

function traitsOf(field: protobuf.Field): Omit<Member, "name" | "file" | "line"> {
  const options: Options = field.options;
  const container =
    field instanceof protobuf.MapField ? ["map", field.keyType, "to"] : field.repeated ? ["repeated"] : [];
  const camelCase = field.name.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());
  return {
    number: field.id,
    type: [...container, field.type],
    required: "rule" in field && field.rule === "required",
    // The parser puts each `optional` field of proto3 in a oneof of its own.
    oneof: options?.proto3_optional ? undefined : field.partOf?.name,
    jsonName: String(options?.json_name ?? camelCase),
    deprecated: isDeprecated(options),
  };
}

/** The parser keeps no positions, but its tokenizer counts lines. Names are dotted, without the package. */
function linesOfNames(text: string): Map<string, number> {
  const tokens = protobuf.tokenize(text, false);
  const lines = new Map<string, number>();
  const scopes: string[] = [];
  let [keyword, name] = ["", ""];
  for (let token = tokens.next(); token !== null; token = tokens.next()) {
    const opens = token === "{" && OPENS_SCOPE.has(keyword);
    if (opens || (token === "=" && keyword !== "option") || (token === "(" && keyword === "rpc")) {
      const dotted = [...scopes, name].filter(Boolean).join(".");
      if (!lines.has(dotted)) lines.set(dotted, tokens.line);
    }
    if (token === "{") scopes.push(opens ? name : "");
    if (token === "}") scopes.pop();
    [keyword, name] = [name, token];
  }
  return lines;
}
