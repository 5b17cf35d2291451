import { isAlias, isMap, isScalar, isSeq, parseDocument } from "yaml";
import type { Element } from "../../input/xml.js";

// Lists that XML does without.
const WRAPPERS = new Set(["changes", "columns"]);

/** A YAML or JSON changelog as the elements that XML would have. Throws a `SyntaxError` that names the fault. Aliases are not followed. */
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
    } else element.attributes[field] = (typeof value.value === "number" && value.source) || String(value.value);
  }
  return element;
}

/** `- sql: DROP TABLE a` among the changes. */
const shorthandSql = (changes: Element): Element[] => (changes.text ? [{ ...changes, name: "sql", children: [] }] : []);
