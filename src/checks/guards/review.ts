import { pathsOf } from "../../git/changed-files.js";
import type { Route } from "../../graph/routes/route.js";
import { routeTableOf } from "../../graph/routes/route-table.js";
import type { Arm } from "../../languages/control-flow.js";
import type { Entity } from "../../source/entity.js";
import type { CheckContext, Draft } from "../check.js";
import { type Difference, differenceOf } from "./compare/difference.js";
import { hunkRemoving, isNewlyWritten, isNoLongerSkipped, wentWithItsRecord } from "./compare/edits.js";
import { Elsewhere } from "./compare/elsewhere.js";
import type { Readers } from "./compare/likeness.js";
import { comparesOwner } from "./compare/scoping.js";
import { type Pair, subjectsOf } from "./compare/subjects.js";
import { unguardedRoutes } from "./new-routes.js";
import { codeOf, overlap, within } from "./read/code.js";
import { exemptsOnlyRoutes, isPolicy } from "./read/names.js";
import { GuardReader } from "./read/reader.js";
import type { Step } from "./read/step.js";
import type { RuleId } from "./rules.js";
import { draftsOf, type Subject, type Verdict } from "./wording.js";

const REDIRECTING_ROUTE = /(?:\bto: |=> )redirect\(["']|^Route::(?:permanentR|r)edirect\(/;

/** Compares the guards in effect for each route and edited function, before and after. */
export function reviewGuards({ diff, change, files, graphs }: CheckContext): Draft<RuleId>[] {
  const { comparison } = diff;
  const { guards } = change.policy.settings;
  const [base, head] = [new GuardReader(comparison.base, guards), new GuardReader(comparison.head, guards)];
  const readers = { base, head, comparison };
  const subjects = subjectsOf(diff);
  const judge = new Judge(readers, new Elsewhere(subjects, readers, graphs.head));
  const verdicts = [
    ...subjects.routes.flatMap((pair) => judge.route(pair)),
    ...subjects.symbols.flatMap((pair) => judge.symbol(pair)),
  ];
  const inside = new Set(files.inside.flatMap(pathsOf));
  const drafts = [...draftsOf(verdicts, comparison), ...unguardedRoutes(subjects.addedRoutes, readers)];
  return drafts.filter(({ file, causes = [file] }) => causes.some((path) => inside.has(path)));
}

class Judge {
  constructor(
    private readonly readers: Readers,
    private readonly elsewhere: Elsewhere,
  ) {}

  route({ before, after }: Pair<Route>): Verdict[] {
    if (before.handler && onlyRedirects(after)) return [];
    const { base, head } = this.readers;
    const difference = differenceOf({ before: base.ofRoute(before), after: head.ofRoute(after) }, this.readers);
    const subject = { name: after.name, entity: after.handler ?? after.symbol, route: after };
    // Its router is no longer seen to be mounted, so neither is the middleware above it.
    const isOutOfSight = (step: Step): boolean => after.partial && !before.partial && step.file.path !== before.file;
    return this.verdicts(subject, { ...difference, lost: difference.lost.filter((step) => !isOutOfSight(step)) });
  }

  symbol({ before, after }: Pair<Entity>): Verdict[] {
    const { base, head } = this.readers;
    const difference = differenceOf({ before: base.ofSymbol(before), after: head.ofSymbol(after) }, this.readers);
    const lost = difference.lost.filter(
      (step) => !wrapsRoutes(step, before, base) && !this.elsewhere.movedToCallers(step, after),
    );
    const changed = difference.changed.filter((pair) => !wrapsRoutes(pair.before, before, base));
    const exemptions = difference.exemptions.filter(
      (step) => !wrapsRoutes(step, after, head) && !exemptsOnlyRoutes(step.name),
    );
    const name = after.kind === "module" ? after.file.path : after.qualifiedName;
    return this.verdicts({ name, entity: after }, { ...difference, lost, changed, exemptions });
  }

  private verdicts(subject: Subject, { lost, gained, changed, exemptions, scoped }: Difference): Verdict[] {
    // Outside a route, `skipAuth: true` may be a client's option, and the paths of `permitAll()` may be new.
    const isCertain = ({ kind, key, arguments: given }: Step): boolean =>
      lost.length > 0 ||
      (kind === "option" ? Boolean(subject.route) || key === "csrf" : kind !== "call" || !given.includes('"'));
    if (exemptions.length > 0)
      return exemptions.map((after) => ({
        kind: isCertain(after) ? "exempted" : "may-be-exempted",
        subject,
        before: lost[0],
        after,
      }));
    // A default that takes over from a deleted guard is no swap: nobody chose it.
    const { comparison } = this.readers;
    const chosenFor = (before: Step): Step[] =>
      hunkRemoving(before, comparison)
        ? gained.filter((step) => isNewlyWritten(step, comparison) || isNoLongerSkipped(step, before.file, comparison))
        : gained;
    return [
      ...changed.map((pair): Verdict => ({ kind: "changed", subject, ...pair })),
      ...lost
        .filter((step) => !answersOtherwise(step, subject.entity))
        .map((before, position) =>
          this.loss(subject, before, chosenFor(before)[position] ?? chosenFor(before)[0], scoped),
        ),
    ];
  }

  private loss(subject: Subject, before: Step, swapped: Step | undefined, scoped: Step | undefined): Verdict {
    if (swapped) return { kind: "changed", subject, before, after: swapped };
    const after =
      (comparesOwner(before) ? scoped : undefined) ?? this.elsewhere.possibleStandIn(before, subject.entity);
    // Outside a handler a name is no proof: a client may `authenticate()`, and a view may ask `hasRole(…)`.
    const isPlainDemand = before.discarded && !/authenticate/i.test(before.name);
    const isUnproven =
      !subject.route &&
      before.kind === "call" &&
      !isPlainDemand &&
      !isPolicy(before.name) &&
      !this.readers.base.refuses(before);
    const isCertain =
      !after &&
      !isUnproven &&
      !wentWithItsRecord(before, subject.entity) &&
      this.readers.base.certaintyOf(before) === "certain";
    return { kind: isCertain ? "lost" : "may-be-lost", subject, before, after };
  }
}

/** A test that was a guard only by its answer, such as a redirect to the sign-in page, stays and answers otherwise. */
function answersOtherwise({ refusal, name }: Step, now: Entity): boolean {
  if (refusal !== "likely") return false;
  const code = codeOf(now.file);
  const leaves = (arm: Arm): boolean => code.flow.exits.some((exit) => within(arm, exit));
  return code.flow.arms.some(
    (arm) => within(now.definition, arm) && arm.tests.some((test) => code.at(test) === name) && leaves(arm),
  );
}

/** Its handler is gone, and the route that it sends to has guards of its own. */
function onlyRedirects({ handler, symbol }: Route): boolean {
  return !handler && REDIRECTING_ROUTE.test(codeOf(symbol.file).at(symbol.definition));
}

/** Then the routes speak for it. */
function wrapsRoutes(step: Step, symbol: Entity, { codebase }: GuardReader): boolean {
  const table = routeTableOf(codebase.searchFor(step.file));
  const isOnSymbol = !symbol.isType && step.file === symbol.file && within(symbol.definition, step);
  const middleware =
    step.kind === "option" || (step.kind === "wrapper" && !step.registration && isOnSymbol)
      ? []
      : table.middlewareIn(step.file);
  return middleware.some((it) => overlap(it, step) && table.wrappedBy(it).length > 0);
}
