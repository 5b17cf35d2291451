import { remember } from "../../../model/collections.js";
import { asciiDocToMarkdown } from "../markup/asciidoc.js";
import { splitFrontMatter } from "../markup/front-matter.js";
import { type Block, parseInline, parseMarkdown, type RichText, sliceText, splitLines } from "../markup/markdown.js";
import { restructuredTextToMarkdown } from "../markup/restructured-text.js";
import type { Role } from "../record.js";
import { type FieldName, fieldNamed, roleOfHeading } from "./vocabulary.js";

export interface Passage extends RichText {
  role: Role;
  isHeading: boolean;
}

export interface Field {
  from: "front-matter" | "section" | "header";
  values: RichText[];
}

/** A record's parts, whatever its markup. */
export interface Outline {
  title?: RichText;
  /** Every statement of each field, in the order in which they should be believed. */
  fields: Map<FieldName, Field[]>;
  passages: Passage[];
  frontMatter: string;
}

const FIELD_LINE = /^[^\p{L}`]{0,8}(\p{L}[\p{L} _-]{0,30})(?:[:：]\s*|$)/u;
const FIELD_GAP = /\s[|·•]\s(?=\p{L}[\p{L} -]{0,30}:)/gu;
// Globs are full of what Markdown takes for emphasis, so these are read from the source.
const LITERAL_FIELDS = new Set<FieldName>(["paths", "symbols", "exclude", "scope"]);
const SOURCE_ORDER: Field["from"][] = ["front-matter", "section", "header"];

export function readOutline(path: string, text: string): Outline {
  const { entries, body, source } = splitFrontMatter(text);
  const markdown = toMarkdown(path, body);
  const reader = new OutlineReader(markdown.split("\n"));
  for (const { key, line, values } of entries) {
    const name = fieldNamed(key);
    if (!name) continue;
    const read = (value: string): RichText =>
      LITERAL_FIELDS.has(name) ? { line, text: value, links: [] } : parseInline(value, line);
    reader.addField(name, "front-matter").values = values.map(read);
  }
  for (const block of parseMarkdown(markdown)) reader.read(block);
  const { outline } = reader;
  for (const fields of outline.fields.values())
    fields.sort((a, b) => SOURCE_ORDER.indexOf(a.from) - SOURCE_ORDER.indexOf(b.from));
  return { ...outline, frontMatter: source };
}

function toMarkdown(path: string, text: string): string {
  if (/\.rst$/i.test(path)) return restructuredTextToMarkdown(text);
  return /\.a(scii)?doc$/i.test(path) ? asciiDocToMarkdown(text) : text;
}

interface OpenField {
  name: FieldName;
  values: RichText[];
}

interface Section {
  role: Role;
  /** The field whose value it holds, as "## Status" does. */
  field?: OpenField;
}

class OutlineReader {
  readonly outline: Outline = { fields: new Map(), passages: [], frontMatter: "" };
  private readonly sections: (Section & { level: number })[] = [];
  /** A field whose line ended at the colon, so that its values follow as a list. */
  private open?: OpenField;

  constructor(private readonly lines: string[]) {}

  addField(name: FieldName, from: Field["from"]): Field {
    const field: Field = { from, values: [] };
    remember(this.outline.fields, name, () => []).push(field);
    return field;
  }

  read(block: Block): void {
    if (block.kind === "heading") this.readHeading(block.level, block.content);
    else if (block.kind === "paragraph") this.readParagraph(block.content);
    else this.readTable(block.rows);
  }

  private get role(): Role {
    return this.sections.at(-1)?.role ?? "preamble";
  }

  private get holdsFields(): boolean {
    return this.role === "preamble" || this.role === "status";
  }

  private readHeading(level: number, content: RichText): void {
    this.open = undefined;
    if (this.isTitle(level, content)) {
      this.outline.title = content;
      return;
    }
    while ((this.sections.at(-1)?.level ?? 0) >= level) this.sections.pop();
    this.sections.push({ level, ...this.startSection(content) });
    this.outline.passages.push({ ...content, role: this.role, isHeading: true });
  }

  /** The first heading is the title, unless the record has none and opens with a section. */
  private isTitle(level: number, content: RichText): boolean {
    if (this.outline.title || this.sections.length > 0) return false;
    if (fieldNamed(content.text) || this.labelled(content)?.name === "status") return false;
    return level === 1 || !(roleOfHeading(content.text)?.whole || this.outline.fields.has("title"));
  }

  private startSection(heading: RichText): Section {
    if (this.role === "aside") return { role: "aside" };
    const labelled = this.labelled(heading);
    const name = fieldNamed(heading.text) ?? (labelled?.name === "status" ? "status" : undefined);
    if (name === "status" || (name && this.holdsFields)) {
      // A status inside another section may be that of a part, so it is believed last.
      const { values } = this.addField(name, this.holdsFields ? "section" : "header");
      if (labelled?.value.text) values.push(labelled.value);
      return { role: name === "status" ? "status" : "preamble", field: { name, values } };
    }
    const role = roleOfHeading(heading.text)?.role;
    // "### Accepted" under "## Status".
    if (!role && this.role === "status") this.sections.at(-1)?.field?.values.push(heading);
    return { role: role ?? (this.holdsFields ? "body" : this.role) };
  }

  private readParagraph(content: RichText): void {
    // A record without headings may still open a paragraph with "Decision:" or "Alternatives:".
    const lead = this.role === "aside" ? undefined : roleOfHeading(FIELD_LINE.exec(content.text)?.[1] ?? "");
    this.outline.passages.push({ ...content, role: lead?.whole ? lead.role : this.role, isHeading: false });
    const section = this.sections.at(-1)?.field;
    if (section) section.values.push(...this.valuesOf(section.name, content));
    for (const line of splitLines(content).flatMap(splitFields)) {
      const labelled = this.labelled(line);
      if (labelled && (this.holdsFields || (labelled.isAffectedPaths && this.role !== "aside"))) {
        const { name, value } = labelled;
        const { values } = this.addField(name, "header");
        this.open = value.text.trim() === "" ? { name, values } : undefined;
        if (!this.open) values.push(...this.valuesOf(name, value, true));
      } else if (this.open && (this.open.values.length === 0 || /^\s*[-*+] /.test(this.lines[line.line - 1] ?? ""))) {
        this.open.values.push(...this.valuesOf(this.open.name, line));
      } else {
        this.open = undefined;
      }
    }
  }

  /** Keys run along the top, or down the first column. */
  private readTable(rows: RichText[][]): void {
    for (const cell of rows.flat()) this.outline.passages.push({ ...cell, role: this.role, isHeading: false });
    if (!this.holdsFields) return;
    const [head = [], first = []] = rows;
    const across = rows.length === 2 ? head.map((key, column) => [key, first[column]]) : [];
    // Two rows of two cells can be read either way, and the wrong way gives a key for a value.
    for (const [key, value] of [...across, ...(head.length === 2 ? rows : [])]) {
      const name = fieldNamed(key?.text ?? "");
      if (name && value && !fieldNamed(value.text)) this.addField(name, "header").values.push(value);
    }
    const history = statusHistory(rows);
    if (history.length > 1) this.addField("status", "header").values = history;
  }

  private labelled(line: RichText): { name: FieldName; value: RichText; isAffectedPaths: boolean } | undefined {
    const [label = "", key = ""] = FIELD_LINE.exec(line.text) ?? [];
    const name = fieldNamed(key);
    if (!name) return undefined;
    return {
      name,
      value: sliceText(line, label.length, line.text.length),
      isAffectedPaths: /^affected paths/i.test(key),
    };
  }

  private valuesOf(name: FieldName, content: RichText, hasLabel = false): RichText[] {
    if (!LITERAL_FIELDS.has(name)) return [content];
    return splitLines(content).map(({ line }) => {
      const source = (this.lines[line - 1] ?? "").replace(/^\s*[-*+] /, "");
      return { line, text: hasLabel ? source.replace(/^[^:]*:(\*\*? |__? )?/, "") : source, links: [] };
    });
  }
}

/** The cells of a "Status" column, each after its row's date. */
function statusHistory([head = [], ...rows]: RichText[][]): RichText[] {
  const column = head.findIndex((key) => fieldNamed(key.text) === "status");
  return rows.flatMap((row) => {
    const date = row.find(({ text }) => /^\d{4}-\d\d-\d\d$/.test(text))?.text;
    const cell = row[column];
    return cell && date ? [{ line: cell.line, text: `${date}: ${cell.text}`, links: [] }] : [];
  });
}

/** `Date: … | Status: …` is two fields. */
function splitFields(line: RichText): RichText[] {
  const gaps = [...line.text.matchAll(FIELD_GAP)].map(({ index }) => index);
  return [0, ...gaps].map((start, index) => sliceText(line, start, gaps[index] ?? line.text.length));
}
