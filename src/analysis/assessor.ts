import type { Settings } from "../config/settings.js";
import { type Decisions, openDecisions, type RecordCache } from "../decisions/decisions.js";
import type { CodeDiff } from "../diff/diff-code.js";
import { versionOf } from "../diff/symbols/own-code.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Codebase } from "../graph/codebase.js";
import type { SymbolFixes } from "../history/fix-history.js";
import { knownIssues } from "../history/fixes/known-issues.js";
import type { AssessedSymbol, ChangedFile, DecisionLink, Factor, Notice } from "../model/report.js";
import type { Subject } from "../model/subject.js";
import type { CodeSymbol } from "../model/symbol.js";
import { levelOf, pointsFor, scoreOf } from "../risk/score.js";
import type { Entity } from "../source/entity.js";
import { type Knowledge, openKnowledge } from "../store/knowledge.js";
import type { BlastRadius } from "./blast-radius.js";
import { countDefinitions } from "./definition-count.js";

/** What has been found out about one symbol from the code. */
export interface MeasuredSymbol {
  symbol: CodeSymbol;
  /** At the merge base, where its history starts. */
  previous: CodeSymbol | undefined;
  /** Absent for a file that is not source, which is linked by its path alone. */
  subject: Subject | undefined;
  blastRadius: BlastRadius;
  unknown: readonly Factor[];
}

/** @param versions The symbol at the head, then at the merge base, where it exists. */
export function subjectOf(codebase: Codebase, versions: readonly Entity[]): Subject {
  const search = versions[0] && codebase.languageSearch(versions[0].file.path);
  return {
    versions: versions.map(versionOf),
    countDefinitions: (name) => (search ? countDefinitions(search, name) : 0),
  };
}

/** The decisions and knowledge of one snapshot, which turn findings into a score. */
export class Assessor {
  private constructor(
    readonly decisions: Decisions,
    private readonly knowledge: Knowledge,
    private readonly settings: Settings,
  ) {}

  /** @param root The folder in which knowledge databases that git does not track are looked for. */
  static async open(snapshot: Snapshot, root: string, settings: Settings, cache?: RecordCache): Promise<Assessor> {
    const knowledge = await openKnowledge(snapshot, root, settings.knowledge);
    return new Assessor(await openDecisions(snapshot, settings, knowledge, cache), knowledge, settings);
  }

  /** Shares all that is open, so only one of the two is closed. */
  async forChange(files: readonly ChangedFile[], { read }: CodeDiff): Promise<Assessor> {
    return new Assessor(await this.decisions.forChange(files, read), this.knowledge, this.settings);
  }

  get notices(): Notice[] {
    return [...this.knowledge.notices, ...this.decisions.notices];
  }

  /** A file that moves out of a scope is still judged by it. */
  linksOfFile(path: string, previousPath = path): DecisionLink[] {
    const links = [...new Set([path, previousPath])].flatMap((at) => this.decisions.linksOfFile(at));
    return [...new Map(links.map((link) => [link.path, link])).values()];
  }

  assess({ symbol, previous, subject, blastRadius, unknown }: MeasuredSymbol, past: SymbolFixes): AssessedSymbol {
    const { blind, ...reach } = blastRadius;
    const decisions: DecisionLink[] = subject
      ? this.decisions.linksOf(subject)
      : this.linksOfFile(symbol.file, previous?.file);
    const history = [
      ...(past.fixes.get(previous?.id ?? "") ?? []),
      ...(subject ? knownIssues(this.knowledge, subject) : []),
    ];
    const points = pointsFor({
      blastRadius: reach.callers.length,
      decisions: decisions.filter(({ scored }) => scored).length,
      history: history.length,
    });
    const unseen: Record<Factor, boolean> = {
      blastRadius: blind.length > 0,
      decisions: !this.decisions.complete,
      history: !this.knowledge.complete || past.unknown.has(previous?.id ?? ""),
    };
    const score = scoreOf(points);
    return {
      ...symbol,
      score,
      level: levelOf(score, this.settings.levels),
      points,
      ...reach,
      unknown: (Object.keys(unseen) as Factor[]).filter((factor) => unseen[factor] || unknown.includes(factor)),
      decisions,
      history,
    };
  }

  close(): void {
    this.decisions.close();
    this.knowledge.close();
  }
}
