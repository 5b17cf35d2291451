import { type Expr, lastName, RECEIVER_INDEX } from "../../languages/expression.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";
import { Calls } from "./calls.js";
import { Conformance } from "./conformance.js";
import { answersTo, asProperties, lacksInstance } from "./foreign-names.js";
import { Hierarchy } from "./hierarchy.js";
import { type Accept, ANY, Members } from "./members.js";
import { hasArity, Names, withArity } from "./names.js";
import { takesArguments } from "./overloads.js";
import { hasReceivers, Receivers } from "./receivers.js";
import { Recursion } from "./recursion.js";
import {
  type Frame,
  type Generics,
  isKnown,
  MISSING,
  mapOptions,
  type Named,
  namedIn,
  OUTSIDE,
  optionsOf,
  type TypeArgument,
  UNKNOWN,
  unite,
  type Value,
} from "./value.js";

// Past this many substitutions in a row, a definition is read as it was declared.
const MAX_FRAME_DEPTH = 6;

const NAMES_A_TYPE: Accept = (entity) => entity.isType || entity.kind === "namespace";
const NOT_CALLABLE: Accept = (entity) => !takesArguments(entity);

/** The one resolver: evaluates any language's expressions, and parses other files only as they are needed. */
export class Resolver {
  readonly recursion = new Recursion();
  readonly names: Names = new Names(this);
  readonly members: Members = new Members(this);
  readonly hierarchy: Hierarchy = new Hierarchy(this);
  readonly conformance: Conformance = new Conformance(this);
  readonly calls: Calls = new Calls(this);
  readonly receivers: Receivers = new Receivers(this);
  private readonly frames = new Map<SourceFile, Frame>();

  constructor(readonly project: LanguageProject) {}

  /** The file's own frame, or one that substitutes a receiver and type arguments. */
  frameOf(file: SourceFile, outerDepth = 0, generics?: Generics, self?: Value): Frame {
    if ((generics?.size || self) && outerDepth < MAX_FRAME_DEPTH)
      return { file, generics, self, depth: outerDepth + 1 };
    return remember(this.frames, file, () => ({ file, depth: 0 }));
  }

  named(entity: Entity): Named {
    return { is: "named", entity, frame: this.frameOf(entity.file) };
  }

  /** A name evaluates to its definition; `read` goes on to what a variable holds. */
  evaluate(expr: Expr, frame: Frame): Value {
    if (expr.op === "unknown") return UNKNOWN;
    if (expr.op === "outside") return OUTSIDE;
    frame.memo ??= new Map();
    return this.recursion.answer(frame.memo, expr, UNKNOWN, () => this.compute(expr, frame));
  }

  /** Every definition that an import or export stands for, since the use may want a type or a value. */
  evaluateBinding(expr: Expr, frame: Frame): Value {
    return this.lookUp(expr, frame, ANY);
  }

  read(expr: Expr, frame: Frame): Value {
    const value = this.contentOf(this.evaluate(expr, frame));
    return value.is === "missing" ? OUTSIDE : value;
  }

  readArgument(argument: TypeArgument | undefined): Value {
    return argument?.is === "unread" ? this.read(argument.expr, argument.frame) : (argument ?? UNKNOWN);
  }

  /** Every acceptable definition of the expression's last name. */
  lookUp(expr: Expr, frame: Frame, accept: Accept): Value {
    if (expr.op !== "name" && expr.op !== "member") return this.evaluate(expr, frame);
    if (expr.op === "name" && expr.offered) return this.names.inOffers(expr.name, frame.file);
    const wanted = expr.typeOnly ? NAMES_A_TYPE : accept;
    const usable: Accept = (entity) =>
      wanted(entity) &&
      hasArity(entity, expr.arity) &&
      (!entity.definition.confined || entity.file === frame.file) &&
      answersTo(entity, expr, frame.file) &&
      !(expr.op === "member" && lacksInstance(entity, () => this.evaluate(expr.of, frame), frame.file));
    const found = hasReceivers(expr)
      ? this.receivers.lookUp(expr, frame, usable)
      : expr.op === "name"
        ? this.names.lookUp(expr.name, frame.file.entities[expr.within ?? -1], frame, usable, expr.arity)
        : withArity(this.members.of(this.evaluate(expr.of, frame), expr.name, frame.depth, usable), expr.arity);
    return found.is === "missing" && frame.file.frontend?.universalMembers?.has(expr.name) ? OUTSIDE : found;
  }

  lookUpType(expr: Expr, frame: Frame): Value {
    let found = this.lookUp(expr, frame, this.project.platform.separateNames ? NAMES_A_TYPE : ANY);
    if (found.is === "module") found = this.names.defaultOf(found.module);
    const types = namedIn(found).filter(({ entity }) => entity.isType);
    if (types.length > 0) return unite(types);
    // A function may be named after a library's type that it makes.
    const factory = namedIn(found).find(({ entity }) => entity.kind === "function");
    return factory && this.project.platform.overloads
      ? unite([OUTSIDE, this.names.inPrelude(factory.entity.name)])
      : found;
  }

  /** What a variable, field or getter holds. Anything else is its own content. */
  contentOf(value: Value): Value {
    return mapOptions(value, (option) => {
      if (option.is !== "named") return option;
      const { entity, frame } = option;
      const { value: held, bases, signature } = entity.definition;
      if (option.asProperty && signature) return this.readOnce(entity, signature.returns, frame);
      const isGetter = entity.isCallable && held && !signature?.explicitReceiver;
      if (entity.kind !== "variable" && entity.kind !== "field" && !isGetter) return option;
      if (bases?.length || entity.memberNames.length > 0) return { is: "instance", type: entity, typeArguments: [] };
      return held ? this.readOnce(entity, held, frame) : UNKNOWN;
    });
  }

  instanceOf(type: Value, typeArguments: readonly TypeArgument[], typeName?: string): Value {
    return mapOptions(this.contentOf(type), (option) => {
      if (option.is === "class") return option.of;
      if (option.is === "unknown") return option;
      if (option.is !== "named")
        return isKnown(option) && option.is !== "prelude" ? UNKNOWN : { is: "outside", type: typeName };
      const { entity, frame } = option;
      const alias = entity.isType ? entity.definition.value : undefined;
      if (!alias) return { is: "instance", type: this.hierarchy.wholeOf(entity), typeArguments };
      const generics = this.hierarchy.genericsOf(entity, typeArguments);
      return this.readOnce(entity, alias, this.frameOf(entity.file, frame.depth, generics));
    });
  }

  private readOnce(entity: Entity, expr: Expr, frame: Frame): Value {
    frame.contents ??= new Map();
    return this.recursion.answer(frame.contents, entity, UNKNOWN, () => this.read(expr, frame));
  }

  private compute(expr: Expr, frame: Frame): Value {
    switch (expr.op) {
      case "name":
      case "member":
        return expr.access ? asProperties(this.lookUp(expr, frame, ANY)) : this.lookUpValue(expr, frame);
      case "definition": {
        const entity = frame.file.entities[expr.index];
        return entity ? { is: "named", entity, frame } : UNKNOWN;
      }
      case "module":
        return this.moduleValue(expr.specifier, frame.file);
      case "call": {
        const site = { arguments: expr.arguments, frame };
        return this.calls.result(this.calls.callee(expr.callee, site), site, this.readAll(expr.typeArguments, frame));
      }
      case "parameter":
        return this.parameterValue(expr, frame);
      case "instance":
        return this.instanceValue(expr, frame);
      case "classOf":
        return { is: "class", of: this.read(expr.of, frame) };
      case "self":
        return frame.self ?? this.read(expr.declared, frame);
      case "super": {
        const type = frame.file.entities[expr.index];
        return type
          ? { is: "instance", type: this.hierarchy.wholeOf(type), typeArguments: [], isSuper: true }
          : UNKNOWN;
      }
      case "generic": {
        const given = this.readArgument(frame.generics?.get(expr.name));
        if (isKnown(given) || !expr.bound) return given;
        return this.read(expr.bound, frame);
      }
      case "function":
        return { is: "function", expr, frame };
      case "record":
        return { is: "record", expr, frame };
      case "union":
        return expr.options.length > 0 ? unite(this.readAll(expr.options, frame)) : UNKNOWN;
      case "first":
        return this.firstKnown(expr.options, frame);
      default:
        return UNKNOWN;
    }
  }

  private lookUpValue(expr: Expr, frame: Frame): Value {
    const data = this.project.platform.separateNames ? this.lookUp(expr, frame, NOT_CALLABLE) : MISSING;
    const found = isKnown(data) ? data : this.lookUp(expr, frame, ANY);
    if (found.is !== "union") return found;
    const values = optionsOf(found).filter((option) => option.is !== "named" || option.entity.kind !== "type");
    return values.length > 0 ? unite(values) : found;
  }

  private parameterValue(expr: Extract<Expr, { op: "parameter" }>, frame: Frame): Value {
    const site = { arguments: expr.arguments, frame };
    const found = this.calls.parameter(this.calls.callee(expr.of, site), expr.index, site, expr.keyword);
    if (found.is !== "missing") return found;
    if (expr.otherwise) return this.read(expr.otherwise, frame);
    return expr.index === RECEIVER_INDEX ? MISSING : UNKNOWN;
  }

  private instanceValue(expr: Extract<Expr, { op: "instance" }>, frame: Frame): Value {
    // The alias's frame counts from here, so that `type Deep<T> = Deep<T[]>` runs into the depth limit.
    const type = mapOptions(this.lookUpType(expr.type, frame), (option) =>
      option.is === "named" && option.entity.isType ? { ...option, frame } : option,
    );
    const typeArguments =
      expr.typeArguments?.map((argument) => ({ is: "unread", expr: argument, frame }) as const) ?? [];
    return this.instanceOf(type, typeArguments, lastName(expr, frame.file.facts.definitions));
  }

  private moduleValue(specifier: string, from: SourceFile): Value {
    const target = this.project.resolveModule(specifier, from);
    return typeof target === "string" ? { is: target } : { is: "module", module: target };
  }

  private readAll(exprs: readonly Expr[] | undefined, frame: Frame): Value[] {
    return exprs?.map((expr) => this.read(expr, frame)) ?? [];
  }

  private firstKnown(options: readonly Expr[], frame: Frame): Value {
    let last = UNKNOWN;
    for (const option of options) {
      const found = this.evaluate(option, frame);
      // A member that exists settles it, even when what it holds is a mystery.
      if (isKnown(found)) return this.contentOf(found);
      last = found;
    }
    return last.is === "missing" ? UNKNOWN : last;
  }
}
