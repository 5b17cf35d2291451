import type { Codebase } from "../../../graph/codebase.js";
import type { Route } from "../../../graph/routes/route.js";
import { routeTableOf } from "../../../graph/routes/route-table.js";
import { remember } from "../../../model/collections.js";
import type { Entity } from "../../../source/entity.js";
import { Body } from "./body.js";
import { overlap, within } from "./code.js";
import {
  asksAboutAccess,
  demandsAccess,
  fetches,
  isExemptingCall,
  isExemption,
  isListed,
  isPolicy,
  statesAccessRule,
  wrapsAsGuard,
} from "./names.js";
import type { Certainty } from "./refusals.js";
import type { Step } from "./step.js";
import { annotationSteps, middlewareSteps, requestSteps } from "./wrappers.js";

/** How many calls deep a refusal is looked for. */
const DEPTH = 3;

const PASSES_REQUEST = /^(?:&?\s*(?:req|request|r|c|ctx|event|user|session|auth)\b)|, (?:req|request|r|user|session)\b/;

/** Finds the steps of routes and functions in one codebase, and says which of them are guards. */
export class GuardReader {
  private readonly bodies = new Map<Entity, Step[]>();
  private readonly reaches = new Map<Step, Step[]>();

  /** @param listed The `guards` setting. */
  constructor(
    readonly codebase: Codebase,
    private readonly listed: readonly string[],
  ) {}

  ofRoute({ middleware, symbol, handler }: Route): Step[] {
    const wrappers = middlewareSteps(this.codebase, middleware);
    const own = [...new Set([symbol, handler ?? symbol])].filter(({ kind }) => kind !== "module");
    const inside = own.flatMap((entity) => [...this.annotationsOn(entity, true), ...this.bodyOf(entity)]);
    const requests = handler ? requestSteps(this.codebase.searchFor(handler.file), handler) : [];
    return joined(wrappers, [...requests, ...inside]);
  }

  /** With what its class puts around it. */
  ofSymbol(entity: Entity): Step[] {
    const table = routeTableOf(this.codebase.searchFor(entity.file));
    const wrappers = middlewareSteps(this.codebase, table.middlewareOn(entity));
    return joined(wrappers, [...this.annotationsOn(entity, false), ...this.bodyOf(entity)]);
  }

  /** Whether it turns callers away. Undefined for a step that is no guard. */
  certaintyOf(step: Step): Certainty | undefined {
    if (step.kind === "test") return step.refusal ?? (step.actsOn && this.certaintyOfResult(step.actsOn));
    if (step.kind === "option" || this.exempts(step)) return undefined;
    if (this.listed.length > 0 && isListed(this.listed, step.name, step.target()?.qualifiedName)) return "certain";
    if (step.kind === "call") return this.certaintyOfCall(step);
    if (statesAccessRule(step)) return "certain";
    // An alias such as `admin.api` may say less than the class that it stands for.
    const standsForGuard = (target?: Entity): boolean => Boolean(target?.isType && wrapsAsGuard(target.name));
    return wrapsAsGuard(step.name) || this.refuses(step) || standsForGuard(step.target()) ? "certain" : undefined;
  }

  exempts({ kind, name }: Step): boolean {
    if (kind === "call") return isExemptingCall(name);
    return kind === "option" || (kind === "wrapper" && isExemption(name));
  }

  /** Whether it, or something that it calls, certainly refuses. */
  refuses(step: Step): boolean {
    return this.reachOf(step).some(
      (inner) => inner.refusal === "certain" || (inner.kind === "call" && demandsAccess(inner.name)),
    );
  }

  /** The steps of the code that it runs, to a few calls deep. Those in conditional code keep their `branch`. */
  reachOf(step: Step): Step[] {
    return remember(this.reaches, step, () => {
      const seen = new Set<Entity>();
      const reached: Step[] = [];
      let level = step.kind === "wrapper" && step.name === "" ? this.inPlace(step) : this.runBy(step, seen);
      for (let depth = 1; level.length > 0; depth++) {
        reached.push(...level);
        const deeper = (outer: Step): Step[] =>
          this.runBy(outer, seen).map((inner) => (outer.branch ? { ...inner, branch: outer.branch } : inner));
        level = depth < DEPTH ? level.flatMap(deeper) : [];
      }
      return reached;
    });
  }

  bodyOf(entity: Entity): Step[] {
    return remember(this.bodies, entity, () => new Body(this.codebase.searchFor(entity.file), entity).steps);
  }

  /** A function that does its own work after a check is no guard: the work goes when the call does. */
  private certaintyOfCall(step: Step): Certainty | undefined {
    const { name, discarded } = step;
    if (demandsAccess(name) || isPolicy(name)) return "certain";
    const asks = asksAboutAccess(name);
    if (asks && discarded) return "certain";
    if (!(asks || fetches(name) || wrapsAsGuard(name)) || !this.refuses(step)) return undefined;
    return asks || discarded || wrapsAsGuard(name) || PASSES_REQUEST.test(step.arguments) ? "certain" : "likely";
  }

  /** A guard that throws does not depend on its caller to look at what it gives. */
  private certaintyOfResult(call: Step): Certainty | undefined {
    const certainty = this.certaintyOf(call);
    const refusals = certainty ? this.reachOf(call).filter(({ refusal }) => refusal) : [];
    return refusals.length === 0 || refusals.some(({ returns }) => returns) ? certainty : undefined;
  }

  private runBy(step: Step, seen: Set<Entity>): Step[] {
    const target = step.target();
    if (!target || seen.has(target) || target.isTest) return [];
    seen.add(target);
    // A framework calls the methods of a class that is middleware. A plain call only constructs it.
    if (target.isType && step.kind === "call") return [];
    const methods = target.isType ? target.file.symbols.filter(({ parent }) => parent === target) : [];
    return [
      ...(target.isType ? this.bodyOf(target) : this.whenCalled(target)),
      ...methods.flatMap((it) => this.bodyOf(it)),
    ];
  }

  /** A controller's filters run around a request, and not around a call of one of its methods. */
  private whenCalled(target: Entity): Step[] {
    const steps = this.ofSymbol(target);
    if (!target.parent?.isType) return steps;
    const annotations = this.annotationsOn(target, false);
    const isFilter = (step: Step): boolean =>
      step.kind === "wrapper" &&
      !(step.file === target.file && within(target.definition, step)) &&
      !annotations.some((it) => it.file === step.file && overlap(it, step));
    return steps.filter((step) => !isFilter(step));
  }

  private inPlace({ file, start, end }: Step): Step[] {
    return new Body(this.codebase.searchFor(file), file.symbolAt(end - 1), { start, end }).steps;
  }

  private annotationsOn(entity: Entity, isHandler: boolean): Step[] {
    const search = this.codebase.searchFor(entity.file);
    const { hierarchy } = search.resolver;
    const type = entity.isType ? entity : hierarchy.ownerOf(entity);
    const carriers = new Set([entity, ...(type?.isType ? hierarchy.ancestorsOf(type) : [])]);
    return [...carriers].flatMap((carrier) => annotationSteps(search, carrier, isHandler));
  }
}

/** What a framework's reader has listed as middleware is not read a second time. */
function joined(wrappers: readonly Step[], others: readonly Step[]): Step[] {
  const isKnown = (step: Step): boolean =>
    wrappers.some((it) => it.file === step.file && (step.kind === "wrapper" ? overlap(it, step) : startsIn(it, step)));
  return [...wrappers, ...others.filter((step) => !isKnown(step))];
}

/** The span of `auth(handler)` may hold the handler, whose steps are not the wrapper's. */
function startsIn(wrapper: Step, step: Step): boolean {
  if (step.kind === "option" || !overlap(wrapper, step) || step.start < wrapper.start) return false;
  return wrapper.name === "" || step.start <= wrapper.start + wrapper.name.length + wrapper.arguments.length + 1;
}
