import { parseXml, XmlElement, XmlText } from "@rgrove/parse-xml";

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

export function descendantsOf({ children }: Element): Element[] {
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** Empty when there is no such child. */
export function childText({ children }: Element, name: string): string {
  return children.find((child) => child.name === name)?.text.trim() ?? "";
}
