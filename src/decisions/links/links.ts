import type { Snapshot } from "../../git/snapshot.js";
import { compareText, remember, tally } from "../../model/collections.js";
import type { DecisionLink } from "../../model/report.js";
import type { Subject, SymbolVersion } from "../../model/subject.js";
import { type CodeSymbol, fileSymbol } from "../../model/symbol.js";
import { type FileKinds, isScored } from "../../source/file-kinds.js";
import type { DecisionSearch } from "../../store/decision-search.js";
import { excerpt } from "../../store/excerpt.js";
import { RecordDirectory } from "../records/directory.js";
import { type DecisionRecord, isInForce, type Quote } from "../records/record.js";
import { type Citation, Citations } from "./citations.js";
import { type FileLines, fileLinesOf } from "./comments.js";
import { type Conventions, insistsOnScope } from "./conventions.js";
import { isDataFile } from "./data-files.js";
import { Edit } from "./edit.js";
import { type Basis, FILE_RANK, type LinkEvidence, MAX_RELATED, type ScopeReach } from "./link-evidence.js";
import { Mentions } from "./mentions.js";
import { type Circumstances, checkFile, checkRelevance, needsChecking } from "./relevance.js";
import { ScopeIndex, type ScopeMatch } from "./scopes.js";
import { TfIdf } from "./tf-idf.js";

/** Each kind of link has its own range of relevance, within which the full-text rank places it. */
const RELEVANCE = { confirmed: [0.8, 1], likely: [0.5, 0.79], related: [0.1, 0.49] } as const;

/** Whether a record's scope applies to a file that it covers. Content rules can say no. */
export type ScopeTest = (record: DecisionRecord, path: string) => boolean;

/** Weighs the evidence that ties records to code. */
export class Linker {
  private readonly scopes: ScopeIndex;
  private readonly citations: Citations;
  private readonly mentions: Mentions;
  private readonly tfIdf: TfIdf;
  private readonly linesByText = new Map<string, FileLines>();

  constructor(
    records: readonly DecisionRecord[],
    search: DecisionSearch<DecisionRecord>,
    snapshot: Snapshot,
    private readonly conventions: Conventions,
    private readonly kinds: FileKinds,
  ) {
    this.scopes = new ScopeIndex(records);
    this.citations = new Citations(new RecordDirectory(records));
    this.mentions = new Mentions(records, search, snapshot);
    this.tfIdf = new TfIdf(records);
  }

  linksOf(subject: Subject, applies: ScopeTest): DecisionLink[] {
    const evidence = subject.versions.flatMap((version) => {
      const { symbol } = version;
      const mentions = this.mentions.of(version, subject);
      return this.withoutExcluded(symbol, [...this.cited(version), ...this.declared(symbol, applies), ...mentions]);
    });
    return toLinks(subject.underReview ? this.checked(evidence, subject) : evidence, subject.versions[0]?.symbol.name);
  }

  linksOfFile(path: string, applies: ScopeTest): DecisionLink[] {
    const symbol = fileSymbol(path, 1);
    // Naming a folder does not reach the fixtures and generated files in it.
    const kind = this.kinds.of(path);
    const isGovernable = isScored(kind) || (kind === "other" && isDataFile(path));
    const named = isGovernable ? this.mentions.ofDataFile(path) : [];
    const declared = this.declared(symbol, applies).map((item) =>
      needsChecking(item, this.tfIdf) ? checkFile(item, isGovernable) : item,
    );
    return toLinks(this.withoutExcluded(symbol, [...declared, ...named]));
  }

  private declared(symbol: CodeSymbol, applies: ScopeTest): LinkEvidence[] {
    const covering = this.scopes.covering(symbol).filter(({ record }) => applies(record, symbol.file));
    return covering.map(({ record, pattern }) => {
      const reach = this.reachOf({ record, pattern });
      // A file that it names outright is singled out, however wide the rest is.
      const isConvention = reach === "broad" && pattern !== symbol.file && this.conventions.has(record);
      return {
        record,
        link: isConvention ? "related" : "confirmed",
        reason: `${isConvention ? "is a standing convention for" : "governs"} \`${pattern}\``,
        quote: gistOf(record),
        basis: { kind: "scope", reach },
      };
    });
  }

  private reachOf({ record, pattern }: ScopeMatch): ScopeReach {
    if (insistsOnScope(record) || !record.scope.paths.includes(pattern)) return "exact";
    return this.conventions.isBroad(record) ? "broad" : "narrow";
  }

  private cited(version: SymbolVersion): LinkEvidence[] {
    const { own, header } = this.citations.of(version);
    const source = (quote: Citation, basis: Basis): Omit<LinkEvidence, "link" | "reason"> => ({
      record: quote.record,
      basis,
      quote,
      file: version.symbol.file,
    });
    return [
      ...own.map(
        (citation): LinkEvidence => ({
          ...source(citation, { kind: "citation", version, passage: citation.passage }),
          link: citation.ambiguous ? "likely" : "confirmed",
          reason: "is cited by the code",
        }),
      ),
      ...header.map(
        (citation): LinkEvidence => ({
          ...source(citation, { kind: "header" }),
          link: citation.coversFile ? "likely" : "related",
          reason: "is cited in the file's header",
          rank: FILE_RANK,
        }),
      ),
    ];
  }

  private checked(evidence: LinkEvidence[], subject: Subject): LinkEvidence[] {
    const { versions } = subject;
    const open = new Set(evidence.filter((item) => needsChecking(item, this.tfIdf)));
    if (open.size === 0) return evidence;
    const [now, old] = versions.map((version) => tally(this.citations.of(version).own.map(({ record }) => record)));
    const circumstances: Circumstances = {
      edit: new Edit(subject, (version) => remember(this.linesByText, version.text, () => fileLinesOf(version))),
      tfIdf: this.tfIdf,
      newlyCited: new Set(
        [...(now ?? [])].flatMap(([record, count]) => (count > (old?.get(record) ?? 0) ? record : [])),
      ),
    };
    return evidence.map((item) => (open.has(item) ? checkRelevance(item, circumstances) : item));
  }

  private withoutExcluded(symbol: CodeSymbol, evidence: LinkEvidence[]): LinkEvidence[] {
    return evidence.filter(({ record }) => !this.scopes.excludes(record, symbol));
  }
}

/** The sentence that best says what was decided. */
export function gistOf(record: DecisionRecord): Quote {
  const opening = (role: string): Quote | undefined => record.sentences.find((sentence) => sentence.role === role);
  return (
    opening("decision") ??
    (record.source === "guardian" ? opening("context") : undefined) ?? { line: record.line, text: record.title }
  );
}

/** One link for each record, from its strongest evidence. Of equals, the first counts. */
function toLinks(evidence: LinkEvidence[], focus?: string): DecisionLink[] {
  const strongest = new Map<DecisionRecord, LinkEvidence>();
  for (const item of evidence) {
    const known = strongest.get(item.record);
    const best = known && RELEVANCE[known.link][0] >= RELEVANCE[item.link][0] ? known : item;
    // A scope says that a record applies. A sentence that names the symbol also says how.
    const quote = known && !best.file && !best.rank && item.link === "likely" && !item.file ? item.quote : best.quote;
    strongest.set(item.record, { ...best, quote, rank: Math.max(known?.rank ?? 0, item.rank ?? 0) });
  }
  let related = 0;
  return [...strongest.values()]
    .map((item) => {
      const link = item.record.rules !== undefined && item.basis.kind !== "scope" ? "related" : item.link;
      const [least, most] = RELEVANCE[link];
      return { item, link, relevance: Math.round(100 * (least + (most - least) * (item.rank ?? 0))) / 100 };
    })
    .sort((a, b) => b.relevance - a.relevance || compareText(a.item.record.path, b.item.record.path))
    .filter(({ link }) => link !== "related" || ++related <= MAX_RELATED)
    .map(({ item: { record, quote, file, reason }, link, relevance }) => ({
      path: record.path,
      title: record.title,
      status: record.status,
      link,
      relevance,
      reason,
      evidence: { file: file ?? record.file, line: quote.line, text: excerpt(quote.text, focus) },
      scored: link !== "related" && isInForce(record.status),
      severity: record.severity,
      owners: record.owners,
      ...(record.successor && { supersededBy: record.successor }),
    }));
}
