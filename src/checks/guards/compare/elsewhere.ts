import type { CallGraph } from "../../../graph/walk/call-graph.js";
import type { Entity } from "../../../source/entity.js";
import { isPolicy, lastNameOf } from "../read/names.js";
import type { Step } from "../read/step.js";
import { covers, type Readers } from "./likeness.js";
import type { Subjects } from "./subjects.js";

const CALLER_DEPTH = 3;

interface Gain {
  step: Step;
  /** The code that runs after it. */
  holder: Entity;
  onRoute: boolean;
}

/** The guards that a change adds anywhere, for when the way from one to a handler cannot be seen. */
export class Elsewhere {
  private found: Gain[] | undefined;

  constructor(
    private readonly subjects: Subjects,
    private readonly readers: Readers,
    private readonly graph: CallGraph,
  ) {}

  /** Whether every caller of the function now makes the check that it lost. */
  movedToCallers(lost: Step, symbol: Entity): boolean {
    const checking = new Set(this.gains.filter(({ step }) => this.isLike(lost, step)).map(({ holder }) => holder));
    const isCovered = (entity: Entity, depth: number): boolean => {
      const callers = depth > 0 ? this.graph.walk([entity], { depth: 1 }).callers : [];
      return callers.length > 0 && callers.every((it) => checking.has(it.symbol) || isCovered(it.symbol, depth - 1));
    };
    return checking.size > 0 && isCovered(symbol, CALLER_DEPTH);
  }

  /** A guard that may stand for it: one in a caller, in a framework's configuration, or in new code that nothing calls. */
  possibleStandIn(lost: Step, symbol: Entity): Step | undefined {
    const callersOf = (entity: Entity): Entity[] =>
      this.graph.walk([entity], { depth: CALLER_DEPTH }).callers.map((caller) => caller.symbol);
    const candidates = this.gains.filter(({ holder }) => holder !== symbol);
    const callers = candidates.length > 0 && symbol.kind !== "route" ? callersOf(symbol) : [];
    return candidates.find(({ step, holder, onRoute }) => {
      if (callers.includes(holder) && holder.kind !== "route" && holder.isCallable) return true;
      if (onRoute) return callers.includes(holder) && this.isLike(lost, step);
      return (isPolicy(step.name) && !this.isRouted(step)) || (this.isLike(lost, step) && mayIntercept(holder));
    })?.step;
  }

  private isRouted({ file, start }: Step): boolean {
    const middleware = this.subjects.routes.flatMap(({ after }) => after.middleware);
    return middleware.some((it) => it.file === file.path && it.start <= start && start < it.end);
  }

  private isLike(lost: Step, step: Step): boolean {
    const sameName = lost.kind !== "test" && lastNameOf(lost.name) === lastNameOf(step.name);
    return sameName || covers(step, lost, this.readers);
  }

  private get gains(): Gain[] {
    if (this.found) return this.found;
    const { base, head, comparison } = this.readers;
    const gainsOf = (before: readonly Step[], after: readonly Step[], holder: Entity, onRoute: boolean): Gain[] =>
      after
        .filter((step) => !before.some(({ key }) => key === step.key) && head.certaintyOf(step))
        .map((step) => ({ step, holder, onRoute }));
    const { routes, symbols, addedRoutes } = this.subjects;
    const served = new Set(addedRoutes.flatMap(({ symbol, handler }) => [symbol, handler]));
    const added = comparison.changes.flatMap(({ before, after }) =>
      after && !before && !served.has(after) ? after : [],
    );
    this.found = [
      ...routes.flatMap(({ before, after }) =>
        gainsOf(base.ofRoute(before), head.ofRoute(after), after.handler ?? after.symbol, true),
      ),
      ...symbols.flatMap(({ before, after }) => gainsOf(base.ofSymbol(before), head.ofSymbol(after), after, false)),
      ...added.flatMap((after) => gainsOf([], head.ofSymbol(after), after, false)),
    ];
    return this.found;
  }
}

/** Frameworks find these by their type or by a registration that the route table may not read. */
function mayIntercept({ id }: Entity): boolean {
  return /intercept|filter|middleware|guard|aspect|hook|plugin|before_?request/i.test(id);
}
