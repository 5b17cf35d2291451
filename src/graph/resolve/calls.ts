import { CALL_MEMBER, type Expr, RECEIVER_INDEX } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import { isCalledAsGetter } from "./foreign-names.js";
import { ANY } from "./members.js";
import { type CallSite, declaredAt, Overloads, receiverArguments } from "./overloads.js";
import type { Resolver } from "./resolver.js";
import { parameterAt } from "./signature-fit.js";
import {
  type Frame,
  isKnown,
  MISSING,
  mapOptions,
  type Named,
  namedIn,
  optionsOf,
  UNKNOWN,
  unite,
  type Value,
} from "./value.js";

// A callable object may hold another, but not without end.
const MAX_INDIRECTION = 4;

/** Works out which function a call runs and what it returns. */
export class Calls {
  readonly overloads: Overloads;

  constructor(private readonly resolver: Resolver) {
    this.overloads = new Overloads(resolver);
  }

  callee(expr: Expr, site: CallSite): Value {
    const { resolver } = this;
    const { frame } = site;
    const { overloads } = resolver.project.platform;
    let found = overloads ? this.overloads.fitting(expr, site) : resolver.lookUp(expr, frame, ANY);
    if (!isKnown(found) && !overloads) found = unite([found, ...this.overloads.extensionMethods(expr, frame)]);
    if (found.is === "module") found = resolver.names.defaultOf(found.module);
    const named = namedIn(found);
    const callable = named.filter(({ entity }) => entity.isCallable);
    if (callable.length > 0) return unite(this.overloads.best(callable, site));
    const values = named.filter(({ entity }) => entity.kind !== "type" && entity.kind !== "namespace");
    return values.length > 0 ? unite(values) : found;
  }

  constructors(type: Entity, site: CallSite): Named[] {
    const all = this.resolver.hierarchy.constructorsOf(type);
    const receiver = { is: "instance", type, typeArguments: [] } as const;
    return this.overloads.best(
      all.map((entity) => ({ ...this.resolver.named(entity), receiver })),
      site,
    );
  }

  result(callee: Value, site: CallSite, typeArguments: readonly Value[]): Value {
    if (callee.is === "named" && isCalledAsGetter(callee.entity, site.frame.file))
      return this.resolver.contentOf(callee);
    return this.withCallable(callee, site, MAX_INDIRECTION, (callable) => {
      if (callable.is === "class") return callable.of;
      if (callable.is === "function") return this.resolver.read(callable.expr.returns, callable.frame);
      if (callable.is !== "named") return UNKNOWN;
      if (!callable.entity.isCallable) return this.resolver.instanceOf(callable, typeArguments);
      const { signature, constructs } = callable.entity.definition;
      if (constructs && callable.receiver) return callable.receiver;
      if (!signature) return UNKNOWN;
      return this.resolver.read(signature.returns, this.frameFor(callable, site, typeArguments, true));
    });
  }

  /** What the callee declares for one of its parameters. Missing for one that a function type lacks. */
  parameter(callee: Value, position: number, site: CallSite, keyword?: string): Value {
    const declaredBy = (named: Named): Value => {
      const { signature } = named.entity.definition;
      const parameter = keyword
        ? signature?.parameters.find(({ name }) => name === keyword)
        : signature && parameterAt(signature, position - receiverArguments(named), site.arguments);
      return parameter ? this.resolver.read(parameter.value, this.frameFor(named, site, [], false)) : UNKNOWN;
    };
    return this.withCallable(callee, site, MAX_INDIRECTION, (callable) => {
      if (callable.is === "function") {
        const declared = position === RECEIVER_INDEX ? callable.expr.receiver : callable.expr.parameters[position];
        return declared ? this.resolver.read(declared, callable.frame) : MISSING;
      }
      if (callable.is !== "named") return UNKNOWN;
      if (callable.entity.isCallable) return declaredBy(callable);
      // `Listener { ... }` makes the lambda an instance of the interface.
      if (callable.entity.kind === "type" && site.arguments?.trailing) return this.resolver.instanceOf(callable, []);
      return unite([UNKNOWN, ...this.constructors(callable.entity, site).map(declaredBy)]);
    });
  }

  /** Looks through variables and callable objects to the functions and classes behind them. */
  private withCallable(callee: Value, site: CallSite, depthLimit: number, use: (callable: Value) => Value): Value {
    return mapOptions(this.resolver.contentOf(callee), (option) => {
      if (option.is !== "instance" && option.is !== "record") return use(option);
      if (depthLimit === 0) return UNKNOWN;
      const operator = this.resolver.members.of(option, CALL_MEMBER, site.frame.depth);
      const overloads = namedIn(operator);
      let behind = overloads.length > 1 ? unite(this.overloads.best(overloads, site)) : operator;
      if (!isKnown(behind) && option.is === "instance") {
        behind = unite(this.resolver.hierarchy.basesOf(option, site.frame.depth));
      }
      return this.withCallable(behind, site, depthLimit - 1, use);
    });
  }

  /** The callee's frame with its own type parameters bound, as written or as the arguments imply. */
  private frameFor(callee: Named, site: CallSite, written: readonly Value[], useCallbacks: boolean): Frame {
    const { typeParameters = [], signature } = callee.entity.definition;
    if (typeParameters.length === 0 || !signature) return callee.frame;
    const generics = new Map(callee.frame.generics);
    const open = new Set(typeParameters.filter((name) => !(callee.entity.definition.extends && generics.has(name))));
    const bind = (name: string, value: Value): void => {
      if (value.is !== "unknown" && open.delete(name)) generics.set(name, value);
    };
    written.forEach((value, position) => void bind(typeParameters[position] ?? "", value));
    const { value: extendedType } = callee.entity.definition;
    if (callee.extended && extendedType) this.infer(extendedType, callee.extended, site, bind);
    site.arguments?.positional.forEach((argument, position) => {
      const declared = declaredAt(callee, position, site.arguments);
      if (!declared || open.size === 0 || (argument.op === "function" && !useCallbacks)) return;
      if (mentionsGeneric(declared)) this.infer(declared, this.resolver.read(argument, site.frame), site, bind);
    });
    return this.resolver.frameOf(callee.entity.file, site.frame.depth, generics, callee.frame.self);
  }

  private infer(declared: Expr, given: Value, site: CallSite, bind: (name: string, value: Value) => void): void {
    if (declared.op === "generic") bind(declared.name, given);
    else if (declared.op === "union" || declared.op === "first") {
      // `T | Promise<T>`: the wrapped form has the first say.
      const wrappedFirst = declared.options.toSorted((a, b) => Number(a.op === "generic") - Number(b.op === "generic"));
      for (const option of wrappedFirst) this.infer(option, given, site, bind);
    } else if (declared.op === "classOf" || declared.op === "function") {
      const produced = this.result(given, { arguments: undefined, frame: site.frame }, []);
      this.infer(declared.op === "classOf" ? declared.of : declared.returns, produced, site, bind);
    } else if (declared.op === "instance") {
      const actual = optionsOf(given).find((option) => option.is === "instance")?.typeArguments ?? [];
      declared.typeArguments?.forEach((argument, at) => {
        if (mentionsGeneric(argument)) this.infer(argument, this.resolver.readArgument(actual[at]), site, bind);
      });
    }
  }
}

function mentionsGeneric(declared: Expr, depthLimit = 5): boolean {
  const within = (parts: readonly Expr[] = []): boolean =>
    depthLimit > 0 && parts.some((part) => mentionsGeneric(part, depthLimit - 1));
  switch (declared.op) {
    case "generic":
      return true;
    case "union":
    case "first":
      return within(declared.options);
    case "classOf":
      return within([declared.of]);
    case "function":
      return within([declared.returns]);
    case "instance":
      return within(declared.typeArguments);
    default:
      return false;
  }
}
