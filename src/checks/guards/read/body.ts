import type { UseSearch } from "../../../graph/search/use-search.js";
import type { Arm, CallSite } from "../../../languages/control-flow.js";
import type { Span } from "../../../languages/facts.js";
import { contains } from "../../../languages/toolkit/meaning/locals.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { type Code, codeOf, overlap, variablesIn, within } from "./code.js";
import { isExemption, lastNameOf } from "./names.js";
import { type Decision, onlyResponds, refusalIn, statesRefusal } from "./refusals.js";
import { registrationSteps } from "./registrations.js";
import { compact, type Step, termsOf } from "./step.js";

/** A longer one is the body of a `try`, which does more than test something. */
const MAX_TEST_LENGTH = 300;

const MAX_ARGUMENT_LENGTH = 300;
const CLOSURE = /^(?:async )?(?:func(?:tion)?\b|lambda\b|\||(?:\([^()]*\)|\w+) ?[=-]>)/;
const DOTTED_END = /(?<![\w$.:?])[\w$.:?]*$/;

/** What a guard that does not throw hands back. */
const VERDICT = /^(?:err|error|ok|allowed|denied|response|\w+(?:Err|Error|Response))$/;

const BARE_VARIABLE = /^(?:!|not )?\w+(?: (?:[!=]==?|is|is not) (?:nil|null|None))?$/;

const SWITCHED_ON = /([\w$]+)["']?\s*[:=]\s*true\b/gi;
const SWITCHED_OFF =
  /\b(?:auth|authenticate|authentication|requires?_?auth|auth_?required|csrf|check_?origin)["']?\s*:\s*false\b|\b(?:csrf\(\s*\)\s*\.\s*disable|csrf\([^()]*disable|csrf\s*\{[^{}]*disable|ignoringRequestMatchers|ignoringAntMatchers)\b/gi;

/** Reads the calls, tests and options of one function, or of a function written in place. */
export class Body {
  private readonly code: Code;
  private readonly file: SourceFile;
  private readonly locals: ReadonlySet<string>;
  private readonly calls: Map<CallSite, Step>;

  constructor(
    private readonly search: UseSearch,
    private readonly owner: Entity,
    private readonly span: Span = owner.definition,
  ) {
    this.file = owner.file;
    this.code = codeOf(this.file);
    const { assignments, calls, annotations } = this.code.flow;
    const assigned = assignments.filter(({ target }) => this.owns(target));
    const parameters = owner.definition.signature?.parameters.map(({ name }) => name) ?? [];
    this.locals = new Set([...parameters, ...assigned.flatMap(({ target }) => variablesIn(this.code.at(target)))]);
    const own = calls.filter((call) => this.owns(call) && !annotations.some((around) => within(around, call)));
    this.calls = new Map(own.map((call) => [call, this.callStep(call)]));
  }

  get steps(): Step[] {
    const arms = this.code.flow.arms.filter((arm) => this.owns(arm));
    const registering = this.owner.kind === "route" ? [] : [...this.calls.keys()];
    const registered = registering.flatMap((call) => registrationSteps(this.file, call.arguments, true));
    const calls = [...this.calls.values()].filter((call) => !registered.some((it) => contains(it, call.start)));
    return [...calls, ...registered, ...arms.flatMap((arm) => this.testSteps(arm)), ...this.options()];
  }

  private owns(part: Span): boolean {
    return within(this.span, part) && this.file.symbolAt(part.end - 1) === this.owner;
  }

  private callStep(call: CallSite): Step {
    const written = this.code.at(call.callee);
    const name = DOTTED_END.exec(written.replace(/\s*(?:<[^()]*>|!)$/, ""))?.[0].replace(/^\W+/, "") ?? "";
    const given = call.arguments.map((argument) => this.argumentText(argument)).join(", ");
    // What `permitAll()` is about stands before it.
    const subject = isExemption(name) && !given ? (/\(([^()]*)\)\s*\.\s*\w+$/.exec(written)?.[1] ?? "") : given;
    return {
      ...this.placed({ start: Math.max(call.start, call.callee.end - 1), end: call.end }),
      kind: "call",
      name,
      arguments: subject,
      key: `${lastNameOf(name)}(${this.withoutLocals(subject)})`,
      terms: termsOf(`${lastNameOf(name)} ${given}`),
      discarded: call.discarded,
      target: () => this.calleeOf(call),
    };
  }

  /** A long one is the handler that `withAuth(…)` wraps, or data. */
  private argumentText(argument: Span): string {
    const text = this.code.at(argument);
    return text.length > MAX_ARGUMENT_LENGTH || CLOSURE.test(text) ? "…" : text;
  }

  private calleeOf({ callee }: CallSite): Entity | undefined {
    const reference = this.file.referencesIn(this.owner).findLast(({ kind, offset }) => {
      return kind === "call" && callee.start <= offset && offset < callee.end;
    });
    return reference && this.search.resolve(this.file, reference).targets.find(({ entity }) => entity.isSymbol)?.entity;
  }

  private testSteps(arm: Arm): Step[] {
    const inner = this.code.flow.arms.filter((other) => other !== arm && within(arm, other) && !other.implied);
    const nested = inner.flatMap((other) => [other, ...other.tests]).filter((part) => within(arm, part));
    const exit = this.code.flow.exits.findLast((it) => within(arm, it) && !nested.some((part) => within(part, it)));
    const leaves: Decision["leaves"] = exit && (exit.throws ? "throws" : "returns");
    // `if json: abort(403) else: redirect("/login")` only chooses how to refuse.
    const refuses = (side: Arm): boolean => statesRefusal(this.code.at(side));
    const alwaysRefuses = inner.length === 2 && inner.some(({ negated }) => negated) && inner.every(refuses);
    const outcome = this.code.apartFrom(arm, alwaysRefuses ? [] : nested);
    const fallsThrough = !leaves && !arm.negated && !this.hasElse(arm) && onlyResponds(outcome);
    return arm.tests.flatMap((test): Step[] => {
      const name = this.code.at(test);
      if (name.length > MAX_TEST_LENGTH) return [];
      const values = variablesIn(name).flatMap((local) => this.code.lastValue(local, this.span, test.start) ?? []);
      const sources = values.map((value) => this.firstCallIn(value)?.name ?? this.code.at(value));
      const origin = sources.map(lastNameOf).join();
      const given = values.map((value) => this.code.at(value)).join();
      const refusal = refusalIn({
        test: name,
        negated: Boolean(arm.negated),
        implied: arm.implied,
        values: given,
        origin,
        outcome,
        leaves,
      });
      const actsOn = leaves && !arm.implied ? this.callJudgedBy(test, values) : undefined;
      if (!refusal && !actsOn) return [];
      // `err != nil` says nothing by itself.
      const source = this.isVerdict(test) ? sources[0] : undefined;
      const terms = termsOf(/[.(]/.test(name) || !origin ? name : `${name} ${origin}`);
      const key = `${this.withoutLocals(name)} of ${origin}`;
      const details = {
        key,
        terms,
        refusal,
        actsOn,
        source,
        fallsThrough,
        catches: arm.catches,
        returns: leaves === "returns",
      };
      return [{ ...this.placed(test, arm), ...details, kind: "test", name, arguments: "", target: () => undefined }];
    });
  }

  private hasElse({ tests }: Arm): boolean {
    const sharesTest = (other: Arm): boolean => other.tests.some((it) => tests.some((test) => overlap(it, test)));
    return this.code.flow.arms.some((other) => other.negated && sharesTest(other));
  }

  private isVerdict(test: Span): boolean {
    const variables = variablesIn(this.code.at(test)).filter((name) => !/^(?:nil|null|None|not|is)$/.test(name));
    return variables.length === 1 && VERDICT.test(variables[0] as string);
  }

  /** For `if (!allow(request))` and `if (error)`. */
  private callJudgedBy(test: Span, [value]: readonly Span[]): Step | undefined {
    const isResult = this.isVerdict(test) || BARE_VARIABLE.test(this.code.at(test));
    return this.firstCallIn(test) ?? (value && isResult ? this.firstCallIn(value) : undefined);
  }

  private firstCallIn(span: Span): Step | undefined {
    return [...this.calls].find(([call]) => within(span, call))?.[1];
  }

  private options(): Step[] {
    const { start } = this.span;
    const text = this.code.between(this.span);
    const on = [...text.matchAll(SWITCHED_ON)].filter(
      ([, name = ""]) => isExemption(name) && /[A-Z_]/.test(name) && !/public/i.test(name),
    );
    return [...on, ...text.matchAll(SWITCHED_OFF)].flatMap(({ 0: written, index }): Step[] => {
      const span = { start: start + index, end: start + index + written.length };
      if (!this.owns(span)) return [];
      const name = this.code.at(span);
      // Spring has three ways to write the same.
      const key = /csrf.*disable/s.test(written) ? "csrf" : compact(written).replace("Ant", "Request");
      return [
        { ...this.placed(span), kind: "option", name, arguments: "", key, terms: new Set(), target: () => undefined },
      ];
    });
  }

  private placed(span: Span, own?: Arm): Pick<Step, "start" | "end" | "file" | "owner" | "branch"> {
    const arm = this.code.armAround(own ?? span, this.span);
    const branch = arm && { start: arm.start, end: arm.end, test: arm.tests.map((it) => this.code.at(it)).join() };
    return { start: span.start, end: span.end, file: this.file, owner: this.owner, branch };
  }

  private withoutLocals(expression: string): string {
    return compact(expression.replace(/(?<![\w$."'])[\w$]+/g, (name) => (this.locals.has(name) ? "_" : name)));
  }
}
