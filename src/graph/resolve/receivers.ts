import { type Expr, lastName } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { Accept } from "./members.js";
import { bindingsNamed } from "./names.js";
import type { Resolver } from "./resolver.js";
import { type Frame, isKnown, MISSING, type Named, namedIn, OUTSIDE, UNKNOWN, unite, type Value } from "./value.js";

type Name = Extract<Expr, { op: "name" }>;
type Member = Extract<Expr, { op: "member" }>;

/** The best extensions for one receiver. Their score is positive when they certainly take it. */
interface Choice {
  extensions: Named[];
  score: number;
}

/** Whether the expression leaves room for a receiver that is not written, or for an extension in scope. */
export function hasReceivers(expr: Expr): boolean {
  return expr.op === "name" ? expr.receivers !== undefined : expr.op === "member" && expr.extension !== undefined;
}

const isExtension: Accept = ({ definition }) => definition.receiver !== undefined;

/** Looks names up where a receiver may go unwritten and extensions are in scope. For each receiver, members come first. */
export class Receivers {
  constructor(private readonly resolver: Resolver) {}

  lookUp(expr: Name | Member, frame: Frame, accept: Accept): Value {
    return expr.op === "name" ? this.bareName(expr, frame, accept) : this.member(expr, frame, accept);
  }

  /** Whether the file takes in a library's function or value of this name, or all that a library has. */
  mayBeLibrarys(name: string, frame: Frame): boolean {
    const { facts, frontend } = frame.file;
    const takesAll = facts.wildcards.some(({ value }) => this.isLibrarys(value, frame));
    return takesAll || this.isLibraryImport(name, frame) || Boolean(frontend?.globals.has(name));
  }

  private member(expr: Member, frame: Frame, accept: Accept): Value {
    const { resolver } = this;
    const owner = resolver.evaluate(expr.of, frame);
    if (owner.is === "module" || owner.is === "prelude") return resolver.members.of(owner, expr.name, frame.depth);
    const own = resolver.members.of(owner, expr.name, frame.depth, (e) => !isExtension(e) && accept(e));
    if (isKnown(own) || expr.extension?.op !== "name") return own;
    const receiver = resolver.read(expr.of, frame);
    const extension = this.settle(this.choose(this.extensionsInScope(expr.extension, frame, accept), receiver));
    if (extension.is !== "missing") return extension;
    // What is imported under the name may be a library's extension.
    const isImported = receiver.is === "instance" && this.isLibraryImport(expr.name, frame);
    return isImported ? UNKNOWN : own.is === "missing" && owner.is === "missing" ? OUTSIDE : own;
  }

  private bareName(expr: Name, frame: Frame, accept: Accept): Value {
    const { resolver } = this;
    const isPlain: Accept = (entity) => !isExtension(entity) && accept(entity);
    const extensions = this.extensionsInScope(expr, frame, accept);
    const doubts: Value[] = [];
    const likely: Choice[] = [];
    for (const receiver of this.implicitReceivers(expr, frame)) {
      const own = resolver.members.of(receiver, expr.name, frame.depth, isPlain);
      if (isKnown(own)) return own;
      const choice = this.choose(extensions, receiver);
      if (choice.score > 0) return unite(choice.extensions);
      likely.push(choice);
      doubts.push(own);
    }
    const levels = resolver.names.allInFile(expr.name, frame.file);
    // An import by name hides the file's own package.
    for (const level of this.isLibraryImport(expr.name, frame) ? levels.slice(0, 1) : levels) {
      const plain = level.is === "module" ? [level] : namedIn(level).filter(({ entity }) => isPlain(entity));
      if (plain.length > 0) return unite(plain);
    }
    const extension = likely.map((choice) => this.settle(choice)).find(({ is }) => is !== "missing");
    if (extension) return extension;
    return this.mayBeLibrarys(expr.name, frame)
      ? OUTSIDE
      : unite([...doubts, ...levels.filter((level) => !isKnown(level))]);
  }

  /** Those of the lambdas and extensions around the name, and then its classes. */
  private implicitReceivers({ receivers = [], within }: Name, frame: Frame): Value[] {
    const { resolver } = this;
    const values = receivers.map((receiver) => resolver.contentOf(resolver.evaluate(receiver, frame)));
    for (let type = frame.file.entities[within ?? -1]; type?.parent; type = type.parent)
      values.push({ is: "instance", type, typeArguments: [] });
    return values.filter(({ is }) => is !== "missing");
  }

  /** Those that an implicit receiver declares, and those at the top level. */
  private extensionsInScope(expr: Name, frame: Frame, accept: Accept): Named[] {
    const { members, names } = this.resolver;
    const declared = this.implicitReceivers(expr, frame).map((receiver) =>
      members.of(receiver, expr.name, frame.depth, (entity) => isExtension(entity) && accept(entity)),
    );
    const found = [...declared, ...names.allInFile(expr.name, frame.file)].flatMap(namedIn);
    return found.filter(({ entity }) => isExtension(entity) && accept(entity));
  }

  private choose(candidates: readonly Named[], extended: Value): Choice {
    const scores = candidates.map((candidate) => this.suitability(candidate, extended));
    const score = Math.max(-1, ...scores);
    const best = candidates.filter((_, at) => score >= 0 && scores[at] === score);
    // The receiver marks the call as one on a value, whose first argument is its first parameter.
    const holder = ({ parent }: Entity) => parent && ({ is: "instance", type: parent, typeArguments: [] } as const);
    return { score, extensions: best.map((it) => ({ ...it, receiver: it.receiver ?? holder(it.entity), extended })) };
  }

  private suitability({ entity, frame }: Named, given: Value): number {
    const { resolver } = this;
    const declared = entity.definition.receiver as Expr;
    const wanted = resolver.read(declared, frame);
    if (wanted.is === "unknown") return declared.op === "generic" ? 0.5 : 0;
    if (wanted.is === "outside" && given.is === "instance" && this.hasLibraryBase(given.type, wanted.type)) return 2;
    const score = resolver.calls.overloads.affinity(given, wanted);
    if (score <= 0 || given.is !== "instance" || wanted.is !== "instance") return score;
    // `List<Order>` and `List<Refund>` are told apart by their elements.
    const [element, wantedElement] = [given, wanted].map(({ typeArguments }) =>
      resolver.readArgument(typeArguments[0]),
    );
    const ofElements = resolver.calls.overloads.affinity(element as Value, wantedElement as Value);
    return ofElements < 0 && given.type === wanted.type ? ofElements : score + Math.sign(ofElements) / 2;
  }

  private hasLibraryBase(type: Entity, name: string | undefined): boolean {
    return [...this.resolver.hierarchy.ancestorsOf(type)].some(({ definition, file }) =>
      definition.bases?.some((base) => name !== undefined && lastName(base, file.facts.definitions) === name),
    );
  }

  /** Where the receiver's type tells nothing, the code still compiles: a lone extension is meant, unless its name is a built-in one. */
  private settle({ extensions, score }: Choice): Value {
    const [first] = extensions;
    if (!first || score > 0) return unite(extensions);
    const { preludes } = this.resolver.project;
    const types = extensions.map(({ entity: { definition, file } }) =>
      lastName(definition.receiver as Expr, file.facts.definitions),
    );
    const isBuiltIn = !isPrelude(first.entity.file) && preludes.some((it) => it.entitiesNamed(first.entity.name)[0]);
    if (isBuiltIn) return first.extended?.is === "unknown" ? UNKNOWN : MISSING;
    return new Set(types).size > 1 ? UNKNOWN : unite(extensions);
  }

  private isLibraryImport(name: string, frame: Frame): boolean {
    return bindingsNamed(frame.file, name).some(({ value }) => this.isLibrarys(value, frame));
  }

  /** An import that leads nowhere may be of a library whose package starts as the repository's do. If not, it fails itself. */
  private isLibrarys(imported: Expr, frame: Frame): boolean {
    const { is } = this.resolver.evaluate(imported, frame);
    return is === "outside" || is === "prelude" || is === "missing";
  }
}
