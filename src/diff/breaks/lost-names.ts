import { posix } from "node:path";
import type { Codebase } from "../../graph/codebase.js";
import { bindingsNamed } from "../../graph/resolve/names.js";
import { isStricter } from "../../graph/resolve/signature-fit.js";
import type { FileFilter, NamesakeIndex } from "../../graph/search/namesake-index.js";
import { localNames, type UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import { groupBy, remember } from "../../model/collections.js";
import { CONSTRUCTOR, type Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LostExport } from "../imports/export-edits.js";
import type { Suspect } from "../imports/import-edits.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { type BreakList, type Cause, isEditedTest, nameOf, rulesFor } from "./break-list.js";
import { membersOf } from "./contracts/demands.js";
import { failureTestFor, isGeneratedMethod, leadsNowhere } from "./dead-references.js";
import { comesFromLostModule } from "./lost-modules.js";

/** Finds the references that resolved at the base, and whose name is gone at the head. */
export function findLostNames(
  breaks: BreakList,
  lostExports: readonly LostExport[],
  lostImports: readonly Suspect[],
): void {
  const { changes, pairs } = breaks.comparison;
  const finder = new Finder(breaks);
  for (const change of changes) finder.checkVanished(change);
  for (const change of changes) finder.checkDroppedBases(change);
  for (const change of changes) finder.checkDisconnected(change);
  for (const type of pairs.flatMap(({ before }) => before?.entities.filter(({ isType }) => isType) ?? []))
    finder.checkFields(type);
  for (const { before, after } of pairs) if (before && after) finder.checkForeignName(before, after);
  for (const { file, name, symbols } of lostExports) {
    const cause = { reason: `\`${name}\` is no longer exported by \`${file.path}\``, blame: breaks.blameFile(file) };
    for (const symbol of symbols) finder.checkUses(symbol, { ...cause, lost: file.module });
  }
  for (const suspect of lostImports) finder.checkImported(suspect);
  for (const { before, after } of pairs) if (before && before.path !== after?.path) finder.checkImports(before, after);
}

class Finder {
  private readonly checked = new Set<string>();
  private readonly editedFiles = new Map<UseSearch, Map<string, NamesakeIndex>>();
  private addedTypes: ReadonlyMap<string, Entity[]> | undefined;

  constructor(private readonly breaks: BreakList) {}

  checkVanished(change: SymbolChange): void {
    const { before, after } = change;
    const happened = before && !before.definition.conditional && whatHappened(change, before, after);
    if (!before || !happened) return;
    this.checkUses(before, { reason: `\`${before.qualifiedName}\` ${happened}`, blame: change, lost: before });
  }

  /** A class loses the members of a parent or trait that it stops naming. */
  checkDroppedBases(blame: SymbolChange): void {
    const { before, after, change } = blame;
    if (change !== "modified" || !before?.isType || !after || !rulesFor(after.file).namesAllBases) return;
    const { comparison } = this.breaks;
    const kept = comparison.head.searchFor(after.file).resolver.hierarchy.ancestorsOf(after);
    for (const base of comparison.base.searchFor(before.file).resolver.hierarchy.ancestorsOf(before)) {
      const successor = base.kind === "class" && comparison.successorOf(base);
      if (!successor || kept.has(successor)) continue;
      for (const lost of membersOf(base).filter(({ kind }) => kind !== "field")) {
        const reason = `\`${after.qualifiedName}\` no longer inherits \`${lost.qualifiedName}\``;
        this.checkUses(lost, { reason, blame, lost });
      }
    }
  }

  /** What a class's body stops naming, such as a mixin or a method that it lent to views, may leave its callers' reach. */
  checkDisconnected(blame: SymbolChange): void {
    const { before, after, change } = blame;
    if (change !== "modified" || !before?.isType || !after || !rulesFor(after.file).bodyConnects) return;
    const { base, head } = this.breaks.comparison;
    const kept = new Set(namedInBody(head, after).map(({ id }) => id));
    const { hierarchy } = base.searchFor(before.file).resolver;
    for (const dropped of namedInBody(base, before).filter(({ id }) => !kept.has(id))) {
      const reason = `\`${after.qualifiedName}\` no longer names \`${dropped.name}\``;
      const members = dropped.isType ? [...hierarchy.ancestorsOf(dropped)].flatMap(membersOf) : [];
      if (dropped.kind === "method") this.checkUses(dropped, { reason, blame, lost: dropped });
      for (const lost of members.filter(({ kind }) => kind === "method"))
        this.checkUses(lost, { reason: `${reason}, which has \`${lost.name}\``, blame, lost });
    }
  }

  /** Fields and the members of an enum are no symbols, but are named as exactly as one. */
  checkFields(type: Entity): void {
    const { comparison } = this.breaks;
    const port = comparison.successorOf(type) ? undefined : this.portOf(type);
    const after = port ?? comparison.successorOf(type);
    if (!after || after.file.source.problem !== undefined) return;
    for (const field of type.memberNames.flatMap((name) => type.membersNamed(name))) {
      const happened = field.kind === "field" && whatHappenedToField(field, after.membersNamed(field.name));
      if (!happened || takesAnyCall(field, after) || (port && field.definition.confined)) continue;
      // A field may be declared by the method that first assigns it.
      const declarer = type.file.symbolAt(field.definition.start);
      const blame = comparison.changeOf(declarer) ?? comparison.changeOf(type) ?? this.breaks.blameFile(type.file);
      const written = field.name.replace(/^\W/, "");
      const cause = { reason: `\`${type.qualifiedName}.${written}\` ${happened}`, blame, lost: field };
      const search = comparison.base.searchFor(type.file);
      const keep: FileFilter = (files) => search.keepUsing(files, field, "all");
      const users = field.definition.confined
        ? [field.file]
        : search.indexOf(field.name, "all", [written]).filesFor(field, field, keep);
      for (const file of users) {
        if (search.usesIn(file, field.name, field).length > 0)
          this.checkName(file, field.name, cause, failureTestFor(comparison, field));
      }
      if (field.definition.foreignNames) this.checkUses(field, cause);
      else this.checkNewUses(field, cause);
    }
  }

  /** A file that takes another name in other languages takes its whole top level along. */
  checkForeignName(before: SourceFile, after: SourceFile): void {
    if (before.facts.foreignName === after.facts.foreignName) return;
    const reason = `\`${after.path}\` has another name in other languages`;
    for (const symbol of before.entities.filter(({ isTopLevel, isType }) => isTopLevel && !isType))
      this.checkUses(symbol, { reason, blame: this.breaks.blameFile(before), lost: symbol });
  }

  /** Code that moves to another file may leave behind an import that it needs. */
  checkImported({ before, after, reference }: Suspect): void {
    const { comparison } = this.breaks;
    const name = nameOf(after.file, reference);
    const change = comparison.changeOf(before);
    const lost = before.file.module;
    if (!change || after.file === comparison.headFileOf(before.file)) {
      // An import that now points elsewhere is newly written, and is judged as such.
      if (bindingsNamed(after.file, name).some(({ visible }) => visible !== "outside")) return;
      const blame = this.breaks.blameFile(before.file);
      this.checkName(before.file, name, { reason: `\`${name}\` is no longer imported`, blame, lost });
    } else if (leadsNowhere(comparison.head.searchFor(after.file), after.file, reference)) {
      const reason = `code that uses \`${name}\` moved to a file that does not import it`;
      this.breaks.addReference({ reason, blame: change }, after.file, reference);
    }
  }

  checkUses(symbol: Entity, cause: Cause): void {
    const { base, head } = this.breaks.comparison;
    // A call that only dispatched to it still finds the method of its base, unless that is edited too.
    const isEdited = ({ file }: Entity): boolean => head.file(file.path) !== file;
    const fails = failureTestFor(this.breaks.comparison, symbol);
    for (const { file, reference } of base.searchFor(symbol.file).usesOf(symbol, "all", isEdited).uses)
      this.checkName(file, nameOf(file, reference), cause, fails);
    this.checkNewUses(symbol, cause);
  }

  /** A file that is gone breaks the imports of it; one that moved may break its own too. */
  checkImports(before: SourceFile, after: SourceFile | undefined): void {
    const search = this.breaks.comparison.base.searchFor(before);
    const importers =
      search.imports?.importersOf(before, search.project.filesIn("all")) ??
      search.project.filesMentioning(posix.parse(before.path).name);
    const reason = after ? `\`${before.path}\` moved to \`${after.path}\`` : `\`${before.path}\` is deleted`;
    const cause = { reason, blame: this.breaks.blameFile(before), lost: before.module };
    for (const file of after ? [...importers, before] : importers) {
      // Without a scan of imports, only those of a whole file are looked at: `#include`, `mod name;`.
      const imports = file.source.references.filter(
        ({ kind, target }) => kind === "import" && (search.imports || target.op === "module"),
      );
      for (const reference of imports) this.checkName(file, nameOf(file, reference), cause);
    }
  }

  /** The type that takes a removed one's place in another language of the family. */
  private portOf({ qualifiedName, file }: Entity): Entity | undefined {
    this.addedTypes ??= groupBy(
      this.breaks.comparison.changes.flatMap(({ before, after }) => (!before && after?.isType ? after : [])),
      (type) => type.qualifiedName,
    );
    return this.addedTypes.get(qualifiedName)?.find((type) => type.file.language !== file.language);
  }

  /** New code may lean on what the same change takes away: its references would have resolved at the base. */
  private checkNewUses(symbol: Entity, cause: Cause): void {
    const { comparison } = this.breaks;
    const { base, head } = comparison;
    const atBase = base.searchFor(symbol.file);
    const indexEditedFiles = (): NamesakeIndex => {
      const files = head.languageSearch(symbol.file.path)?.project.filesMentioning(symbol.name) ?? [];
      const edited = files.filter((file) => base.file(file.path) !== file && !isEditedTest(comparison, file));
      return atBase.indexAmong(symbol.name, edited);
    };
    const byName = remember(this.editedFiles, atBase, () => new Map<string, NamesakeIndex>());
    for (const file of remember(byName, symbol.name, indexEditedFiles).filesFor(symbol)) {
      const uses = [...localNames(file, symbol.name)].flatMap((name) => atBase.usesIn(file, name, symbol));
      for (const { reference } of uses) {
        if (leadsNowhere(head.searchFor(file), file, reference)) this.breaks.addReference(cause, file, reference);
      }
    }
  }

  /** Reports the references of this name that are missing at the head, where none was at the base. */
  private checkName(before: SourceFile, name: string, cause: Cause, fails = leadsNowhere): void {
    const { comparison } = this.breaks;
    const after = comparison.headFileOf(before);
    if (!after || this.checked.has(`${name} ${before.path}`)) return;
    this.checked.add(`${name} ${before.path}`);
    const missing = (codebase: Codebase, file: SourceFile): Reference[] =>
      file.source.referencesNamed(name).filter((reference) => fails(codebase.searchFor(file), file, reference));
    const place = (file: SourceFile, { offset, target }: Reference): string =>
      `${target.op} ${file.symbolAt(offset).qualifiedName}`;
    const neverResolved = new Set(missing(comparison.base, before).map((reference) => place(before, reference)));
    const lost = after.source
      .referencesNamed(name)
      .filter(({ target }) => comesFromLostModule(comparison, after, target));
    for (const reference of [...missing(comparison.head, after), ...lost]) {
      if (!neverResolved.has(place(after, reference))) this.breaks.addReference(cause, after, reference);
    }
  }
}

/** What a type's own code refers to, outside its members. */
function namedInBody(codebase: Codebase, type: Entity): Entity[] {
  const { file } = type;
  const search = codebase.searchFor(file);
  const references = file.source.references.filter(({ offset }) => file.symbolAt(offset) === type);
  return references.flatMap((reference) => search.resolve(file, reference).targets.map(({ entity }) => entity));
}

function whatHappened({ change }: SymbolChange, before: Entity, after: Entity | undefined): string | undefined {
  if (change === "removed") return "is removed";
  if (!after) return undefined;
  if (before.qualifiedName !== after.qualifiedName) return `is renamed to \`${after.qualifiedName}\``;
  if (before.file.path !== after.file.path) return `moved to \`${after.file.path}\``;
  if (before.definition.namespace !== after.definition.namespace) return "moved to another namespace";
  if (after.file.frontend?.platform.separateStatics && before.definition.static !== after.definition.static)
    return after.definition.static ? "is now a class method" : "is no longer a class method";
  if (after.definition.confined && !before.definition.confined) return "is now private";
  if (before.definition.exported && !after.definition.exported) return "is no longer exported";
  return whatOtherLanguagesLose(before, after);
}

/** Whether it is a hidden constructor, and the type still has one that takes any arguments. */
function takesAnyCall({ definition }: Entity, type: Entity): boolean {
  const isOpen = (it: Entity): boolean => it.kind === "field" && !it.definition.signature;
  return Boolean(definition.constructs) && type.membersNamed(CONSTRUCTOR).some(isOpen);
}

function whatHappenedToField(before: Entity, [after, overload]: readonly Entity[]): string | undefined {
  if (!after) return "is removed";
  if (overload) return undefined;
  const [old, now] = [before.definition.signature, after.definition.signature];
  if (isGeneratedMethod(before) && old && now && isStricter(now, old)) return "has a new signature";
  return whatOtherLanguagesLose(before, after);
}

function whatOtherLanguagesLose({ definition: old }: Entity, { definition: now }: Entity): string | undefined {
  const lost = (old.foreignNames ?? [old.name]).find((name) => !(now.foreignNames ?? [now.name]).includes(name));
  if (lost && old.name === now.name) return `is no longer \`${lost}\` in other languages`;
  return now.needsInstance && !old.needsInstance ? "is no longer static in other languages" : undefined;
}
