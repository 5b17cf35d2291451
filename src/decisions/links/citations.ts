import { remember } from "../../model/collections.js";
import type { LineRange } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";
import { countUpTo, lineFinder } from "../../model/text.js";
import { excerpt } from "../../store/excerpt.js";
import type { RecordDirectory } from "../records/directory.js";
import { MARKUP_ENDING, readFileName } from "../records/file-names.js";
import type { DecisionRecord, Quote } from "../records/record.js";
import { type FileLines, headerEnd, standsOut, trimmedLines, withCommentAbove } from "./comments.js";
import { isShort } from "./mentions.js";
import { descriptionEnd, passageAround, passageBelow } from "./passages.js";

const WORTH_A_LOOK = /adr|decision|\.(?:mdx?|rst|adoc)\b/gi;
const LOCATOR = /[\w@.~/:%+-]+/g;
const NUMBER = /(?<![A-Za-z\d_])(?:ADR[-_ :(#]{0,2}|[Aa]dr(?:-|[ (]?(?=0)))(\d+)(?:-[a-z][a-z\d-]*)?(?![A-Za-z\d])/g;
// The later numbers of "ADR 0012/0016" and "ADR-0003 and 0004". Without their zeros they could be anything.
const NUMBER_LIST = /\bADRs?[- ]0\d+(?:(?:\/|, ?| and | & )0\d+)+/g;
const NAME = /@adr[ :(]+["']?([\w-]+)|\b(DECISION(?:-[A-Z\d]+)+)\b/gi;
// More are a reading list.
const MAX_RECORDS_OF_FILE = 2;

export interface Citation extends Quote {
  record: DecisionRecord;
  /** Whether another record fits as well. */
  ambiguous: boolean;
}

interface OwnCitation extends Citation {
  /** The lines that it speaks of. Absent when it describes the symbol as a whole. */
  passage?: LineRange;
}

interface HeaderCitation extends Citation {
  /** Whether it speaks for every symbol in the file, and is not made in passing. */
  coversFile: boolean;
}

interface CitingFile extends FileLines {
  /** In the comments at the top of the file. */
  header: HeaderCitation[];
  /** The others, in order, and their line numbers. */
  body: Citation[];
  bodyLines: number[];
}

const CITES_NOTHING: CitingFile = {
  lines: [],
  comments: new Set(),
  header: [],
  body: [],
  bodyLines: [],
};

/** Finds the places where code cites a record. */
export class Citations {
  private readonly files = new Map<string, Map<string, CitingFile>>();

  constructor(private readonly directory: RecordDirectory) {}

  /** The citations in or directly above a symbol, and those in its file's header. */
  of(version: SymbolVersion): { own: OwnCitation[]; header: HeaderCitation[] } {
    const { symbol } = version;
    const file = this.fileOf(version);
    const { header, body, bodyLines } = file;
    const passageOf = symbol.kind === "file" ? passageBelow : passageAround;
    const withPassage = (citation: Citation): OwnCitation => ({
      ...citation,
      passage: passageOf(file, citation.line),
    });
    if (symbol.kind === "file") return { own: [...header, ...body.map(withPassage)], header: [] };
    if (body.length === 0) return { own: [], header };
    const own = withCommentAbove(version, file).flatMap(({ start, end }) =>
      body.slice(countUpTo(bodyLines, start - 1), countUpTo(bodyLines, end)),
    );
    const described = descriptionEnd(file, { start: symbol.startLine, end: symbol.endLine });
    return { own: own.map((citation) => (citation.line <= described ? citation : withPassage(citation))), header };
  }

  private fileOf(version: SymbolVersion): CitingFile {
    const versions = remember(this.files, version.symbol.file, () => new Map<string, CitingFile>());
    return remember(versions, version.text, () => this.scan(version));
  }

  private scan({ symbol: { file }, text, commentLines }: SymbolVersion): CitingFile {
    const hits = [...text.matchAll(WORTH_A_LOOK)];
    if (hits.length === 0) return CITES_NOTHING;
    const lineAt = lineFinder(text);
    const lines = trimmedLines(text);
    const citations = [...new Set(hits.map(({ index }) => lineAt(index)))].flatMap((line) =>
      this.citedOn(file, lines, line - 1).flatMap((records) =>
        records.map((record) => ({
          record,
          line,
          text: excerpt(lines[line - 1] ?? ""),
          ambiguous: records.length > 1,
        })),
      ),
    );
    if (citations.length === 0) return CITES_NOTHING;
    const comments = commentLines();
    const end = headerEnd({ lines, comments });
    const body = citations.filter(({ line }) => line > end);
    const header = citations.filter(({ line }) => line <= end);
    const covering = isShort(text) ? prominentIn(header, lines) : new Set();
    return {
      lines,
      comments,
      header: header.map((citation) => ({ ...citation, coversFile: covering.has(citation) })),
      body,
      bodyLines: body.map(({ line }) => line),
    };
  }

  /** For each citation on a line, the records that it may mean. */
  private citedOn(file: string, lines: string[], index: number): DecisionRecord[][] {
    const line = lines[index] ?? "";
    const find = (target: string): DecisionRecord[] => this.directory.find(target, file);
    const locators = locatorsIn(line);
    // A path or URL beside a number says whose record it is, and which of two with that number.
    const located = new Set(
      lines
        .slice(Math.max(0, index - 1), index + 3)
        .flatMap(locatorsIn)
        .map((locator) => readFileName(locator).number),
    );
    const words = locators
      .reduce((rest, locator) => rest.replace(locator, " "), line)
      .replace(NUMBER_LIST, (list) => list.replace(/\D+/g, " ADR-"));
    const numbers = [...words.matchAll(NUMBER)].filter((match) => !located.has(Number(match[1])));
    return [
      ...locators.map(find),
      ...numbers.map(([written, number = ""]) => find(`${number}${/\d(-[a-z].*)/.exec(written)?.[1] ?? ""}`)),
      ...[...words.matchAll(NAME)].map((match) => find(match[1] ?? match[2] ?? "")),
    ];
  }
}

function prominentIn(header: Citation[], lines: string[]): Set<Citation> {
  const prominent = header.filter(({ line }) => standsOut(lines, line));
  const records = new Set(prominent.map(({ record }) => record));
  return new Set(records.size <= MAX_RECORDS_OF_FILE ? prominent : []);
}

/** The paths and URLs that may lead to a record. A file name with no folder or number could be any file. */
function locatorsIn(line: string): string[] {
  return (line.match(LOCATOR) ?? [])
    .map((word) => word.replace(/[.:/]{1,3}$/, ""))
    .filter(
      (word) =>
        (MARKUP_ENDING.test(word) && /[/\d]/.test(word)) ||
        /(^|\/)(adrs?|decisions)\/[\w-]|:\/\/.*\/adr-?\d/i.test(word),
    );
}
