import { oneLine, type Phrase } from "../content/phrase.js";

/** HTML that is safe to insert as it is. Only this module makes it. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

type Value = Markup | string | number | false | undefined | readonly Value[];

/** A template whose values are escaped, unless they are markup already. Attribute values need quotes. */
export function html(literals: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(literals.map((literal, index) => literal + sourceOf(values[index])).join(""));
}

/** For the product's own stylesheets and scripts, never for text from a repository. */
export function trusted(source: string): Markup {
  return new Markup(source);
}

function sourceOf(value: Value): string {
  if (value instanceof Markup) return value.source;
  if (typeof value === "object") return value.map(sourceOf).join("");
  if (value === false || value === undefined) return "";
  return oneLine(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function phraseMarkup(phrase: Phrase): Markup {
  return html`${phrase.map(({ text, code, href }) => {
    const content = code ? html`<code>${text}</code>` : text;
    return href ? html`<a href="${href}">${content}</a>` : content;
  })}`;
}
