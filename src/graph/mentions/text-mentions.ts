import { remember } from "../../model/collections.js";
import type { PossibleUse } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import { looksLikeComment } from "../../source/guessed-comments.js";
import type { SourceFile } from "../../source/source-file.js";
import { Word } from "../../source/word-index.js";
import { filesWithWord } from "../../source/word-search.js";
import type { Codebase } from "../codebase.js";
import type { LanguageProject } from "../language-project.js";
import { type Hit, hitsIn, possibleUse } from "./hits.js";
import { isCompound, placeOf, qualifiersBefore } from "./qualified-names.js";
import { isTemplateText } from "./text-files.js";

// What opens code in the common template languages, when it is still open at the end.
const IN_TEMPLATE_CODE = /(?:\{[{%]|[$*#]\{|<%|(?<!\w)@(?=[\w(])|\s(?:[[(*:]|v-|x-|ng-)[^\s=]{0,100}=")[^}<]{0,400}$/;

// A migration names classes as they once were.
const MIGRATION = /(?:^|\/)migrations\//i;

// A name that more files hold is too common to be worth parsing them all for its other definitions.
const MAX_FILES_WITH_NAME = 60;

// Many symbols may share a name.
const stringsByProject = new WeakMap<LanguageProject, Map<string, Hit[]>>();

/**
 * Where a template, a mapper, a configuration file or a string may name the symbol in a way that the graph
 * cannot follow. The word alone is never enough: it must stand as code does, and point at this symbol.
 * @param symbol It may be from another snapshot, to ask what still names a symbol that is gone.
 */
export async function findTextMentions(codebase: Codebase, symbol: Entity): Promise<PossibleUse[]> {
  const { kind, definition } = symbol;
  if (kind === "module" || kind === "route" || definition.constructs || symbol.file.templateOf) return [];
  const project = codebase.languageSearch(symbol.file.path)?.project;
  if (symbol.file.frontend?.universalMembers?.has(symbol.name)) return [];
  const spellings = [symbol.name, ...(symbol.file.frontend?.templateNames?.(symbol.name) ?? [])];
  const texts = await codebase.textFiles();
  const inTexts = spellings.flatMap((name) =>
    filesWithWord(texts, new Word(name)).flatMap((file) => hitsIn(file, name)),
  );
  const inStrings = project ? stringsEndingIn(project, symbol.name) : [];
  const judge = new Judge(codebase, symbol, spellings);
  return [
    ...inTexts
      .filter((hit) => judge.namesIt(hit))
      .map((hit) => possibleUse(hit, isTemplateText(hit.file.path) ? "template" : "configuration")),
    ...inStrings.filter((hit) => judge.isFullName(hit)).map((hit) => possibleUse(hit, "string")),
  ];
}

/** The strings in production code that are nothing but a dotted name with this last part. */
function stringsEndingIn(project: LanguageProject, name: string): Hit[] {
  const known = remember(stringsByProject, project, () => new Map<string, Hit[]>());
  return remember(known, name, () => {
    const endings = ['"', "'"].flatMap((quote) => [".", ":"].map((mark) => new Word(mark + name + quote)));
    return project
      .filesMentioning(name, "production")
      .filter(({ path, templateOf }) => !templateOf && project.kindOf(path) === "source" && !MIGRATION.test(path))
      .filter(({ source }) => endings.some((ending) => source.words.has(ending)))
      .flatMap((file) => hitsIn(file, name))
      .filter(
        ({ before, after }) => /["'][\w.:]{1,300}$/.test(before) && /^["']/.test(after) && !looksLikeComment(before),
      );
  });
}

/** Tells the hits that may mean one symbol from those that only share its name. */
class Judge {
  private readonly place: string[];
  private readonly owner: string | undefined;
  private isOnly: boolean | undefined;

  constructor(
    private readonly codebase: Codebase,
    private readonly symbol: Entity,
    private readonly spellings: readonly string[],
  ) {
    this.place = placeOf(symbol);
    this.owner = symbol.isTopLevel ? undefined : this.place.at(-1);
  }

  namesIt(hit: Hit): boolean {
    if (looksLikeComment(hit.before)) return false;
    const fits = isTemplateText(hit.file.path) ? this.fitsTemplate(hit) : this.fitsConfiguration(hit);
    return fits && !this.isResolved(hit);
  }

  /** A string that is nothing but the symbol's full name, as Django's settings and `Class.forName` take. */
  isFullName({ before }: Hit): boolean {
    return qualifiersBefore(before, before.length, this.place) >= 2;
  }

  private fitsTemplate({ before, after, name }: Hit): boolean {
    const isCode = IN_TEMPLATE_CODE.test(before);
    if (this.owner === undefined) {
      if (isCode && qualifiersBefore(before, before.length, this.place) > 0) return this.isSpecific(name, before);
      const isCalled = !before.endsWith(".") && (after.startsWith("(") || /(?:\||\{%-?)\s*$/.test(before));
      return isCalled && (isCode || this.isScriptGlobal()) && isCompound(name) && this.isOnlyOfItsName();
    }
    if (!isCode || !before.endsWith(".")) return false;
    const receiver = /(\w*)[?!]?\.$/.exec(before)?.[1]?.replaceAll("_", "").toLowerCase();
    const isOnItsType = receiver === this.owner.toLowerCase() && !this.symbol.parent?.parent?.parent;
    return isOnItsType || (isCompound(name) && this.isOnlyOfItsName());
  }

  private fitsConfiguration({ file, before, after, name }: Hit): boolean {
    if (name !== this.symbol.name || /^(?:[-/]|\.[a-z]{1,4}\b)/.test(after)) return false;
    if (qualifiersBefore(before, before.length, this.place) > 0) return this.isSpecific(name, before);
    // `<bean class="desk.Fees" init-method="start">`
    const isValue = /[=:]\s*["']?#?$/.test(before) && /^["']?\s*(?:$|[,/>]|[\w:-]+=)/.test(after);
    return isValue && this.symbol.kind === "method" && this.namesOwner(file);
  }

  /** `app.name` is as likely a setting's key, but neither `desk.app.name` nor `app:name` is. */
  private isSpecific(name: string, before: string): boolean {
    const isLong = qualifiersBefore(before, before.length, this.place) > 1;
    return isLong || isCompound(name) || /^[A-Z]/.test(name) || /[:#]$/.test(before);
  }

  private namesOwner(file: SourceFile): boolean {
    const outer = this.place.slice(0, -1);
    return hitsIn(file, this.owner ?? "").some(({ before }) => qualifiersBefore(before, before.length, outer) > 0);
  }

  /** A page's own scripts and handlers can call the functions of a script that exports nothing. */
  private isScriptGlobal(): boolean {
    const { file, definition } = this.symbol;
    return !definition.exported && file.source.importSpecifiers.length === 0 && /\.js$/.test(file.path);
  }

  /** Whether nothing else in the language's production code is defined under one of its names. */
  private isOnlyOfItsName(): boolean {
    const { symbol } = this;
    const project = this.codebase.languageSearch(symbol.file.path)?.project;
    const isOnly = (name: string): boolean =>
      !project ||
      (project.filesMentioning(name, "production").length <= MAX_FILES_WITH_NAME &&
        project.entitiesNamed(name, "production").every((other) => placeOf(other).join(".") === this.place.join(".")));
    this.isOnly ??= this.spellings.every(isOnly);
    return this.isOnly;
  }

  /** In a template that the graph reads, a name that resolves is a certain caller, of this symbol or of another. */
  private isResolved({ file, name, offset }: Hit): boolean {
    const search = file.templateOf && this.codebase.languageSearch(file.path);
    if (!search) return false;
    // A mapper's statement belongs to its method for as long as that is there.
    if (file.entitiesNamed(name).length > 0 && search.project.file(this.symbol.file.path) === this.symbol.file)
      return true;
    // The reference of a full name starts at its package.
    const nearest = file.source.references.findLast((reference) => reference.offset <= offset);
    if (!nearest || /[^\w.]/.test(file.source.text.slice(nearest.offset, offset))) return false;
    return search.resolve(file, nearest).found;
  }
}
