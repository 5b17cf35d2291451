import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Reach } from "../language-project.js";
import { canOverride } from "../resolve/resolution.js";
import type { Resolver } from "../resolve/resolver.js";
import { leadsTo, ownClassOf } from "./leading-names.js";

// Fewer files than this are quicker to parse than to rule out.
const MIN_CANDIDATES = 12;
// A file of several times this size counts as several.
const USUAL_BYTES = 8000;
// Finding the holders parses them, which pays only while they are few beside the candidates.
const MAX_HOLDERS = 60;
const HOLDERS_PER_CANDIDATE = 0.5;

// A name that its users write as it is, after any mark. Those of a tuple's or a variant's fields are not.
const PLAIN_NAME = /^\W?[\p{L}_][\p{L}\p{N}_]*$/u;

/** Whether the calls that dispatch to a method through this base of its type matter to a search. */
export type BaseFilter = (base: Entity) => boolean;

/** For a search that looks only at the references which resolve to the symbol itself. */
export const NO_BASES: BaseFilter = () => false;

interface Question {
  /** Only other names for the type count, and no values of it. */
  byType: boolean;
  isInterface: boolean;
  reach: Reach;
  /** The most holders that are worth finding. */
  limit: number;
}

/**
 * Finds the files that can get hold of a type or of one nested in it, so that the search for a member with a common
 * name, such as `add` or `Builder`, parses no others. Such a file names the type, or something whose declaration
 * leads to it.
 */
export class TypeHolders {
  private readonly known = new Map<string, ReadonlySet<SourceFile> | undefined>();

  constructor(private readonly resolver: Resolver) {}

  /** Drops the files that can hold no owner of the member. */
  keepHolding(
    files: readonly SourceFile[],
    member: Entity,
    reach: Reach,
    through: BaseFilter = () => true,
  ): readonly SourceFile[] {
    const { project, hierarchy } = this.resolver;
    if (!project.frontends.every(({ declaresTypes }) => declaresTypes)) return files;
    const candidates = files.reduce((sum, { source }) => sum + Math.max(1, source.size / USUAL_BYTES), 0);
    if (candidates < MIN_CANDIDATES) return files;
    const inner = hierarchy.ownerOf(member);
    const owner = member.definition.constructs ? inner && hierarchy.ownerOf(inner) : inner;
    if (!owner?.isType || isPrelude(owner.file)) return files;
    const declaresIt = (type: Entity): boolean =>
      !isPrelude(type.file) && hierarchy.partsOf(type).some((part) => part.membersNamed(member.name).length > 0);
    const overridden = canOverride(member) ? [...hierarchy.ancestorsOf(owner)].filter(through).filter(declaresIt) : [];
    const names = [owner, ...overridden].map((type) => this.wordFor(type, reach));
    const byType = Boolean(member.definition.static && project.platform.staticsNeedType);
    const limit = Math.min(MAX_HOLDERS, Math.floor(candidates * HOLDERS_PER_CANDIDATE));
    const isInterface = owner.kind === "type";
    const key = `${reach} ${byType} ${isInterface} ${limit} ${names}`;
    const holders = remember(this.known, key, () => this.holdersOf(names, { byType, isInterface, reach, limit }));
    return holders ? files.filter((file) => holders.has(file) || file.templateOf) : files;
  }

  /** Whether the method may override one that the repository does not declare. */
  hasLibraryBase(method: Entity): boolean {
    const { hierarchy } = this.resolver;
    const owner = hierarchy.ownerOf(method);
    if (!owner || method.isInherent) return false;
    return [...hierarchy.ancestorsOf(owner)]
      .flatMap((type) => hierarchy.basesOf({ is: "instance", type, typeArguments: [] }, 0))
      .some((base) => base.is !== "instance" || isPrelude(base.type.file));
  }

  /** The rarest name among the type's and those of the types around it. A companion's need not be written. */
  private wordFor(type: Entity, reach: Reach): string {
    if (!type.parent?.isType) return type.name;
    const outer = this.wordFor(type.parent, reach);
    const isCompanion = type.parent.definition.companion === type.index;
    return isCompanion || this.isRarer(outer, [type.name], reach) ? outer : type.name;
  }

  private isRarer(word: string, others: readonly string[], reach: Reach): boolean {
    const count = (text: string): number => this.resolver.project.filesMentioning(text, reach).length;
    return others.some((other) => count(word) < count(other));
  }

  /** Undefined when they are too many, or cannot be told. */
  private holdersOf(
    types: readonly string[],
    { byType, isInterface, reach, limit }: Question,
  ): Set<SourceFile> | undefined {
    const holders = new Set<SourceFile>();
    const words = new Map<string, readonly SourceFile[]>();
    const add = (word: string): boolean => {
      for (const file of remember(words, word, () => this.resolver.project.filesMentioning(word, reach)))
        holders.add(file);
      return holders.size <= limit;
    };
    if (!types.every(add)) return undefined;
    // The loop also visits the words that it adds.
    for (const [word, files] of words) {
      for (const file of files) {
        const { aliases, declarations } = leadsTo(word, file, this.resolver);
        // An extension may give an interface to a type that no file has to name, such as a string.
        if (isInterface && declarations.some(({ kind }) => kind === "extension")) return undefined;
        const offered = declarations.filter((it) => (byType ? isTypePart(it) : !isWithin(it, words)));
        const names = [...aliases, ...offered.flatMap((it) => this.namesOf(it, reach))];
        if (!names.every((name) => name !== undefined && add(name))) return undefined;
      }
    }
    return holders;
  }

  /** The words by which other files reach a declaration. Undefined for an operator that extends no known class. */
  private namesOf(declaration: Entity, reach: Reach): (string | undefined)[] {
    const { name, parent, definition } = declaration;
    if (isTypePart(declaration)) return [this.wordFor(declaration, reach)];
    const isOperator = this.resolver.project.frontends.some(({ operators }) => operators?.test(name));
    // A lambda stands for an abstract method, and a loop uses a made-up one, without naming it.
    const isUnnamed = isOperator || definition.abstract || definition.constructs || !PLAIN_NAME.test(name);
    const owner = parent?.parent && this.wordFor(parent, reach);
    const own = [name.replace(/^\W/, ""), ...(definition.foreignNames ?? [])];
    if (owner && (isUnnamed || (parent.kind === "class" && this.isRarer(owner, own, reach)))) return [owner];
    if (!isOperator) return own;
    const extended = ownClassOf(definition.receiver, declaration.file, this.resolver);
    return [extended && this.wordFor(extended, reach)];
  }
}

function isTypePart({ isType, kind }: Entity): boolean {
  return isType || kind === "extension";
}

/** Whoever reaches what stands in one of these types is a holder already. */
function isWithin({ parent }: Entity, types: ReadonlyMap<string, unknown>): boolean {
  if (!parent?.parent || parent.kind === "namespace") return false;
  return types.has(parent.name) || isWithin(parent, types);
}
