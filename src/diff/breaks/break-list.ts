import type { UseSearch } from "../../graph/search/use-search.js";
import type { BreakRules } from "../../languages/break-rules.js";
import { lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import { languageOf } from "../../languages/registry.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { comesFromCaughtImport } from "./lost-modules.js";

/** What the change did that makes a line fail. */
export interface Cause {
  reason: string;
  /** The changed symbol, or the path of a deleted file that is not source. */
  blame: SymbolChange | string;
  /** What the base had and the head lacks: a symbol, a field, or a file's module. */
  lost?: Entity | undefined;
  /** The change wrote the reference, and its name was never there. */
  invented?: boolean;
  /** The file that is loaded and missing, when it is not source. */
  path?: string;
}

/** A place at the head that fails as far as the source shows. */
export interface Break extends Cause {
  file: SourceFile;
  offset: number;
  reference?: Reference | undefined;
}

/** Gathers breaks, at most one for each line and changed symbol. */
export class BreakList {
  readonly all: Break[] = [];
  private readonly fileChanges = new Map<SourceFile, SymbolChange>();
  private readonly lines = new Map<string, Set<Cause["blame"]>>();

  constructor(readonly comparison: Comparison) {}

  addReference(cause: Cause, file: SourceFile, reference: Reference): void {
    if (!comesFromCaughtImport(this.comparison, file, reference.target))
      this.add({ ...cause, file, offset: reference.offset, reference });
  }

  add(found: Break): void {
    const blamed = remember(this.lines, lineKey(found.file, found.offset), () => new Set());
    if (blamed.has(found.blame)) return;
    blamed.add(found.blame);
    this.all.push(found);
  }

  has(file: SourceFile, offset: number): boolean {
    return this.lines.has(lineKey(file, offset));
  }

  /** The change of a file's module, made for the purpose when only its imports or exports differ. */
  blameFile(before: SourceFile | undefined, after = before && this.comparison.headFileOf(before)): SymbolChange {
    const file = (before ?? after) as SourceFile;
    const change = !before ? "added" : !after ? "removed" : after.path === before.path ? "modified" : "moved";
    const create = (): SymbolChange => ({
      change,
      before: before?.module,
      after: after?.module,
      signatureChanged: false,
    });
    return this.comparison.changeOf(file.module) ?? remember(this.fileChanges, file, create);
  }
}

function lineKey(file: SourceFile, offset: number): string {
  return `${file.path}:${file.source.lineAt(offset)}`;
}

export function nameOf(file: SourceFile, { target }: Reference): string {
  return lastName(target, file.facts.definitions) ?? "";
}

export function rulesFor({ path }: { path: string }): BreakRules {
  return languageOf(path)?.breakRules ?? {};
}

/** What may excuse a break in this file. In a template, that is what excuses one in its language. */
export function excusesFor(file: SourceFile): BreakRules {
  return file.templateOf?.breakRules ?? rulesFor(file);
}

/** A test that comes with the change may make a wrong call on purpose, to check that it is refused. */
export function isEditedTest({ base, head }: Comparison, file: SourceFile): boolean {
  return head.kindOf(file.path) === "test" && base.file(file.path) !== file;
}

/** A definition's text up to its body: its decorators, modifiers and signature. */
export function headerOf({ file, definition }: Entity): string {
  return file.source.text.slice(definition.start, definition.bodyStart ?? definition.end);
}

export function manifestText({ project }: UseSearch): string {
  return project.manifests.map((path) => project.text(path)).join("\n");
}
