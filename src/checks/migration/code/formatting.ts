import { type Call, type Text, textOf, type Value } from "./values.js";

const KEEPS_TEXT =
  /^(?:text|dedent|strip|trim|TrimSpace|stripIndent|strip_heredoc|squish|freeze|SQL|str|Identifier|quote_name)$/;
const FILLS_TEMPLATE = /^(?:Sprintf|format|formatted)$/i;

/** The string that a call such as `text(sql)` or `Sprintf(sql, table)` gives. */
export function formattedText({ name, receiver, positional, named }: Call): Text | undefined {
  const [template, ...values] = receiver?.kind === "text" ? [receiver, ...positional] : positional;
  if (name === "join" && receiver?.kind === "list") return joined(receiver.items, textOf(template));
  if (template?.kind !== "text") return undefined;
  // On a table's builder, `text` is a type of column.
  if (KEEPS_TEXT.test(name) && !(name === "text" && receiver?.kind === "call")) return template;
  if (!FILLS_TEMPLATE.test(name)) return undefined;
  let next = 0;
  const text = template.text.replace(/%[sdvq]|\{(\w*)\}/g, (placeholder, key = "") => {
    const value = named.get(key) ?? values[key === "" ? next++ : Number(key)];
    return value ? textOf(value) : placeholder;
  });
  return { ...template, text };
}

function joined(items: readonly Value[], separator: string): Text | undefined {
  const [first, last] = [items[0], items.at(-1)];
  if (first?.kind !== "text" || last?.kind !== "text") return undefined;
  return { ...first, end: last.end, text: items.map(textOf).join(separator) };
}
