import { posix } from "node:path";
import type { Codebase } from "../../graph/codebase.js";
import { argumentMismatch, isStricter } from "../../graph/resolve/signature-fit.js";
import { localNames } from "../../graph/search/use-search.js";
import { lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import { compareText, remember } from "../../model/collections.js";
import type { BrokenCaller } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import type { LostExport } from "../export-edits.js";
import type { Suspect } from "../import-edits.js";
import type { SymbolChange } from "../symbol-diff.js";
import { leadsNowhere, namesNothingInFile } from "./dead-references.js";
import { comesFromCaughtImport, comesFromLostModule } from "./lost-modules.js";

export interface Breakage {
  /** By the change that is to blame. */
  callers: ReadonlyMap<SymbolChange, readonly BrokenCaller[]>;
  /** Changes for the files that had none of their own, so that what they break has a place in the report. */
  blamedFiles: readonly SymbolChange[];
}

/** Finds the references that worked at the base and certainly fail at the head. */
export function findBrokenCallers(
  comparison: Comparison,
  lostExports: readonly LostExport[],
  lostImports: readonly Suspect[],
): Breakage {
  const finder = new Finder(comparison);
  for (const change of comparison.changes) {
    finder.checkVanished(change);
    finder.checkConstants(change);
    finder.checkSignature(change);
  }
  for (const { file, name, symbols } of lostExports) {
    const blame = (): SymbolChange => finder.blameFile(file);
    for (const symbol of symbols)
      finder.checkUses(symbol, `\`${name}\` is no longer exported by \`${file.path}\``, blame);
  }
  for (const suspect of lostImports) finder.checkImported(suspect);
  for (const { before, after } of comparison.pairs)
    if (before && before.path !== after?.path) finder.checkImports(before, after);
  for (const callers of finder.found.values()) callers.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return { callers: finder.found, blamedFiles: [...finder.blamedFiles.values()] };
}

class Finder {
  readonly found = new Map<SymbolChange, BrokenCaller[]>();
  readonly blamedFiles = new Map<SourceFile, SymbolChange>();
  private readonly reported = new Set<string>();
  private readonly checked = new Set<string>();

  constructor(private readonly comparison: Comparison) {}

  checkVanished(change: SymbolChange): void {
    const { before, after } = change;
    const reason = before && !before.definition.conditional && whatHappened(change, before, after);
    if (before && reason) this.checkUses(before, `\`${before.qualifiedName}\` ${reason}`, () => change);
  }

  /** The members of an enum are no symbols, but are named as exactly as one. */
  checkConstants(change: SymbolChange): void {
    const { before, after } = change;
    if (!before?.isType || !after) return;
    const lost = before.memberNames.filter((name) => after.membersNamed(name).length === 0);
    for (const field of lost.flatMap((name) => before.membersNamed(name))) {
      if (field.kind === "field" && field.definition.static)
        this.checkUses(field, `\`${field.qualifiedName}\` is removed`, () => change);
    }
  }

  /** Code that moves to another file may leave behind an import that it needs. */
  checkImported({ before, after, reference }: Suspect): void {
    const { comparison } = this;
    const name = nameOf(after.file, reference);
    const change = comparison.changeOf(before);
    if (!change || after.file === comparison.headFileOf(before.file)) {
      this.checkName(before.file, name, `\`${name}\` is no longer imported`, () => this.blameFile(before.file));
    } else if (leadsNowhere(comparison.head.searchFor(after.file), after.file, reference)) {
      this.report(
        change,
        after.file,
        reference,
        `\`${after.qualifiedName}\` moved to a file that does not import \`${name}\``,
      );
    }
  }

  checkUses(symbol: Entity, reason: string, blame: () => SymbolChange): void {
    const { base } = this.comparison;
    for (const { file, reference } of base.searchFor(symbol.file).usesOf(symbol, "all").uses) {
      this.checkName(
        file,
        nameOf(file, reference),
        reason,
        blame,
        symbol.isTopLevel ? namesNothingInFile : leadsNowhere,
      );
    }
    this.checkNewUses(symbol, reason, blame);
  }

  /** New code may lean on what the same change takes away: its references would have resolved at the base. */
  private checkNewUses(symbol: Entity, reason: string, blame: () => SymbolChange): void {
    const { base, head } = this.comparison;
    const atBase = base.searchFor(symbol.file);
    for (const file of head.languageSearch(symbol.file.path)?.project.filesMentioning(symbol.name) ?? []) {
      if (base.file(file.path) === file || this.isEditedTest(file)) continue;
      for (const name of localNames(file, symbol.name)) {
        for (const { reference } of atBase.usesIn(file, name, symbol)) {
          if (leadsNowhere(head.searchFor(file), file, reference)) this.report(blame(), file, reference, reason);
        }
      }
    }
  }

  /** Reports the references of this name that are missing at the head, where none was at the base. */
  checkName(before: SourceFile, name: string, reason: string, blame: () => SymbolChange, fails = leadsNowhere): void {
    const { base, head } = this.comparison;
    const after = this.comparison.headFileOf(before);
    if (!after || this.checked.has(`${name} ${before.path}`)) return;
    this.checked.add(`${name} ${before.path}`);
    const missing = (codebase: Codebase, file: SourceFile): Reference[] =>
      file.source.referencesNamed(name).filter((reference) => fails(codebase.searchFor(file), file, reference));
    const place = (file: SourceFile, { offset, target }: Reference): string =>
      `${target.op} ${file.symbolAt(offset).qualifiedName}`;
    const neverResolved = new Set(missing(base, before).map((reference) => place(before, reference)));
    const lost = after.source
      .referencesNamed(name)
      .filter(({ target }) => comesFromLostModule(this.comparison, after, target));
    for (const reference of [...missing(head, after), ...lost]) {
      if (!neverResolved.has(place(after, reference))) this.report(blame(), after, reference, reason);
    }
  }

  /** A file that is gone breaks the imports of it; one that moved may break its own too. */
  checkImports(before: SourceFile, after: SourceFile | undefined): void {
    const search = this.comparison.base.searchFor(before);
    const importers =
      search.imports?.importersOf(before, search.project.filesIn("all")) ??
      search.project.filesMentioning(posix.parse(before.path).name);
    const blame = (): SymbolChange => this.blameFile(before);
    const reason = after ? `\`${before.path}\` moved to \`${after.path}\`` : `\`${before.path}\` is deleted`;
    for (const file of after ? [...importers, before] : importers) {
      // Without a scan of imports, only those of a whole file are looked at: `#include`, `mod name;`.
      const imports = file.source.references.filter(
        ({ kind, target }) => kind === "import" && (search.imports || target.op === "module"),
      );
      for (const reference of imports) this.checkName(file, nameOf(file, reference), reason, blame);
    }
  }

  checkSignature(change: SymbolChange): void {
    const { before, after } = change;
    const [old, now] = [before?.definition.signature, after?.definition.signature];
    if (!after || !now?.checked) return;
    // A new constructor takes over the calls that its class already had.
    const asksMore = old
      ? isStricter(now, old)
      : after.definition.constructs && after.parent && this.comparison.changeOf(after.parent)?.change !== "added";
    if (!asksMore) return;
    const search = this.comparison.head.searchFor(after.file);
    for (const { file, reference, target } of search.usesOf(after, "all").uses) {
      const args = reference.arguments;
      if (reference.kind !== "call" || !args || args.unchecked || target.entity !== after || this.isEditedTest(file))
        continue;
      const problem = argumentMismatch(now, args, target.receiverArguments);
      const fitsAnother = search.resolve(file, reference).targets.some(({ entity, receiverArguments }) => {
        const { signature } = entity.definition;
        return (
          entity !== after &&
          entity.isCallable &&
          (!signature?.checked || !argumentMismatch(signature, args, receiverArguments))
        );
      });
      if (problem && !fitsAnother && !(old && argumentMismatch(old, args, target.receiverArguments))) {
        this.report(
          change,
          file,
          reference,
          `\`${after.qualifiedName}\` has a new signature, and this call ${problem}`,
        );
      }
    }
  }

  /** The change of a file's module, made for the purpose when only its imports or exports differ. */
  blameFile(before: SourceFile): SymbolChange {
    const after = this.comparison.headFileOf(before);
    const change = after ? (after.path === before.path ? "modified" : "moved") : "removed";
    const create = (): SymbolChange => ({
      change,
      before: before.module,
      after: after?.module,
      signatureChanged: false,
    });
    return this.comparison.changeOf(before.module) ?? remember(this.blamedFiles, before, create);
  }

  /** A test that comes with the change may make a wrong call on purpose, to check that it is refused. */
  private isEditedTest(file: SourceFile): boolean {
    const { base, head } = this.comparison;
    return head.kindOf(file.path) === "test" && base.file(file.path) !== file;
  }

  private report(change: SymbolChange, file: SourceFile, reference: Reference, reason: string): void {
    if (comesFromCaughtImport(this.comparison, file, reference.target)) return;
    const line = file.source.lineAt(reference.offset);
    const key = `${(change.after ?? change.before)?.id} ${file.path}:${line}`;
    if (this.reported.has(key)) return;
    this.reported.add(key);
    remember(this.found, change, () => []).push({ file: file.path, line, reason });
  }
}

function whatHappened({ change }: SymbolChange, before: Entity, after: Entity | undefined): string | undefined {
  if (change === "removed") return "is removed";
  if (!after) return undefined;
  if (before.qualifiedName !== after.qualifiedName) return `is renamed to \`${after.qualifiedName}\``;
  if (before.file.path !== after.file.path) return `moved to \`${after.file.path}\``;
  if (before.definition.namespace !== after.definition.namespace) return "moved to another namespace";
  if (after.definition.confined && !before.definition.confined) return "is now private";
  return before.definition.exported && !after.definition.exported ? "is no longer exported" : undefined;
}

function nameOf(file: SourceFile, { target }: Reference): string {
  return lastName(target, file.facts.definitions) ?? "";
}
