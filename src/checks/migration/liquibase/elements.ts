import { parseXml, XmlElement, XmlText } from "@rgrove/parse-xml";
import { isAlias, isMap, isScalar, isSeq, parseDocument } from "yaml";

/** An element of a changelog, the same whether it is written in XML, YAML or JSON. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
  offset: number;
  /** Where its text starts. */
  textOffset: number;
}

/** Throws a `SyntaxError` that names the fault. Entities that a document declares are not expanded. */
export function xmlElements(text: string): Element[] {
  try {
    // The parser refuses space before the declaration, which an editor may leave.
    const padding = text.length - text.trimStart().length;
    const { root } = parseXml(text.slice(padding), { includeOffsets: true, ignoreUndefinedEntities: true });
    return root ? [fromXml(root, padding)] : [];
  } catch (error) {
    throw new SyntaxError(error instanceof Error ? error.message.split("\n")[0] : String(error), { cause: error });
  }
}

function fromXml(element: XmlElement, padding: number): Element {
  const texts = element.children.filter((child) => child instanceof XmlText);
  return {
    name: element.name.replace(/^.*:/, ""),
    attributes: { ...element.attributes },
    children: element.children.flatMap((child) => (child instanceof XmlElement ? fromXml(child, padding) : [])),
    text: texts.map(({ text }) => text).join(""),
    offset: element.start + padding,
    textOffset: (texts[0] ?? element).start + padding,
  };
}

// Lists that XML does without.
const WRAPPERS = new Set(["changes", "columns"]);

/** Throws a `SyntaxError` that names the fault. Aliases are not followed. */
export function yamlElements(text: string): Element[] {
  const document = parseDocument(text, { uniqueKeys: false });
  const [error] = document.errors;
  if (error) throw new SyntaxError(error.message.split("\n")[0]?.replace(/:$/, ""));
  return fromYaml("", document.contents, 0).children;
}

function fromYaml(name: string, node: unknown, offset: number): Element {
  const element: Element = { name, attributes: {}, children: [], text: "", offset, textOffset: offset };
  const maps = isSeq(node) ? node.items : [node];
  if (maps.some(isAlias)) element.children.push({ ...element, name: "alias", children: [] });
  for (const { key, value } of maps.flatMap((map) => (isMap(map) ? map.items : []))) {
    const [field, start] = isScalar(key) ? [String(key.value), key.range?.[0] ?? offset] : ["", offset];
    if (!isScalar(value)) {
      const child = fromYaml(field, value, start);
      element.children.push(...(WRAPPERS.has(field) ? [...child.children, ...shorthandSql(child)] : [child]));
    } else if (field === "sql") {
      element.text += `${element.text && ";"}${value.type?.startsWith("BLOCK") ? "\n" : ""}${value.value}`;
      element.textOffset = value.range?.[0] ?? start;
    } else element.attributes[field] = value.source ?? String(value.value);
  }
  return element;
}

/** `- sql: DROP TABLE a` among the changes. */
const shorthandSql = (changes: Element): Element[] => (changes.text ? [{ ...changes, name: "sql", children: [] }] : []);
