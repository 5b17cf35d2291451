import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { RecordCache } from "../../decisions/decisions.js";
import { sweepRecords } from "../../decisions/records/record-files.js";
import type { Change } from "../../diff/change.js";
import { GitFailure } from "../../git/process/git.js";
import type { Repository } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import { FixHistory, type SymbolFixes } from "../../history/fix-history.js";
import { UserError } from "../../model/errors.js";
import type { Notice, PastIssue } from "../../model/report.js";
import type { CodeSymbol } from "../../model/symbol.js";
import { SourceCache } from "../../source/source-cache.js";
import { Assessor } from "../assessor.js";
import { openChange } from "../change.js";
import { View } from "./view.js";

// Far above what one state of a repository needs. It only bounds a long day's leftovers.
const MAX_CACHED_HISTORIES = 1000;

/** The working tree as it is now, judged as its pull request would be. */
export interface WorkspaceState {
  view: View;
  /** From the base branch. */
  assessor(): Promise<Assessor>;
  /** From the working tree, with the records that are not merged yet. */
  draftAssessor(): Promise<Assessor>;
  /** @param symbols As they stand at the merge base. */
  fixesOf(symbols: readonly CodeSymbol[]): Promise<SymbolFixes>;
  codelessFixesOf(path: string, blob: string): Promise<PastIssue[]>;
  notices: Notice[];
}

interface KnownHistory {
  past: FixHistory;
  answers: Map<string, SymbolFixes>;
}

/** Keeps one value, and replaces it when the key that it was made for changes. */
class Slot<T> {
  private held: { key: string; value: T } | undefined;

  constructor(private readonly release?: (value: T) => void) {}

  async get(key: string, create: () => T | Promise<T>): Promise<T> {
    if (this.held?.key === key) return this.held.value;
    this.clear();
    this.held = { key, value: await create() };
    return this.held.value;
  }

  clear(): void {
    if (this.held) this.release?.(this.held.value);
    this.held = undefined;
  }
}

/** A repository that is asked many questions while its files change. Only what changed is parsed again. */
export class Workspace {
  readonly sources = new SourceCache();
  readonly records: RecordCache = new Map();
  private readonly view = new Slot<View>(close);
  private readonly assessor = new Slot<Assessor>(close);
  private readonly draftAssessor = new Slot<Assessor>(close);
  private readonly history = new Slot<KnownHistory>();
  private tree: { files: Snapshot["files"]; version: number } | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly repository: Repository,
    private readonly configFile: string | undefined,
  ) {}

  /** Runs questions in turn, since a later one may close what an earlier one is reading. */
  inTurn<T>(question: () => Promise<T>): Promise<T> {
    const answer = this.queue.then(question);
    // A failure of git or of the code may have been memoised, and the next question should try afresh.
    this.queue = answer.catch((error) => {
      if (error instanceof GitFailure || !(error instanceof UserError)) this.reset();
    });
    return answer;
  }

  async now(): Promise<WorkspaceState> {
    const { change, notices } = await this.openPullRequest();
    const { base, mergeBase, head } = change;
    const { settings } = change.policy;
    const { root } = this.repository;
    const rules = JSON.stringify([settings, settings.knowledge.map((path) => stamp(resolve(root, path)))]);
    const state = `${this.tree?.version} ${mergeBase.commit} ${rules}`;
    const view = await this.view.get(state, () => new View(change, this.sources));
    return {
      view,
      notices,
      assessor: () =>
        this.assessor.get(`${base.commit} ${rules}`, () => Assessor.open(base, root, settings, this.records)),
      draftAssessor: () => this.draftAssessor.get(state, () => Assessor.open(head, root, settings, this.records)),
      fixesOf: (symbols) => this.fixesOf(mergeBase.commit, settings.history.days, symbols),
      codelessFixesOf: async (path, blob) =>
        (await this.historyAt(mergeBase.commit, settings.history.days)).past.codelessFixesOf(path, blob),
    };
  }

  /** The working tree's change since a ref, by default the default branch. */
  async changeSince(base: string | undefined): Promise<Change> {
    const change = await openChange(this.repository, { base, configFile: this.configFile });
    const { files } = change.head;
    const known = this.tree?.files;
    if (known?.size !== files.size || [...files].some(([path, blob]) => known.get(path) !== blob)) {
      this.tree = { files, version: (this.tree?.version ?? 0) + 1 };
      sweepRecords(this.records, new Set([...files.values(), ...change.base.files.values()]));
      // Otherwise every file that was ever edited or asked about would stay at its largest.
      const untouched = [...files].filter(([path, blob]) => change.mergeBase.files.get(path) === blob);
      this.sources.forgetCompared(new Set(untouched.map(([, blob]) => blob)));
    }
    this.sources.sweep(new Set([...files.values(), ...change.mergeBase.files.values()]));
    return change;
  }

  /** Forgets all that was worked out, but keeps what was parsed. */
  private reset(): void {
    for (const slot of [this.view, this.assessor, this.draftAssessor, this.history]) slot.clear();
  }

  private async openPullRequest(): Promise<{ change: Change; notices: Notice[] }> {
    try {
      return { change: await this.changeSince(undefined), notices: [] };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `Settings, decisions and history come from HEAD instead of the default branch. ${error.message}`;
      return { change: await this.changeSince("HEAD"), notices: [{ code: "no-base", message }] };
    }
  }

  private historyAt(commit: string, days: number): Promise<KnownHistory> {
    return this.history.get(`${commit} ${days}`, () => ({
      past: new FixHistory(this.repository, this.sources, commit, days),
      answers: new Map(),
    }));
  }

  private async fixesOf(commit: string, days: number, symbols: readonly CodeSymbol[]): Promise<SymbolFixes> {
    const { past, answers } = await this.historyAt(commit, days);
    const question = symbols.map(({ id }) => id).join("\0");
    const answer = answers.get(question) ?? (await past.fixesOf(symbols));
    if (answers.size >= MAX_CACHED_HISTORIES) answers.clear();
    answers.set(question, answer);
    return answer;
  }
}

function close(resource: { close(): void }): void {
  resource.close();
}

function stamp(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  return `${found?.mtimeMs} ${found?.size}`;
}
