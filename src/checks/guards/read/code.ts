import { type Arm, type ControlFlow, emptyControlFlow } from "../../../languages/control-flow.js";
import type { Span } from "../../../languages/facts.js";
import { blanked } from "../../../languages/toolkit/templates/markup.js";
import { remember } from "../../../model/collections.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { SourceText } from "../../../source/source-text.js";

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const VARIABLE = /(?<![\w$.]|::)[A-Za-z_$][\w$]*(?![\w$]*\s*\()/g;

const known = new WeakMap<SourceText, Code>();

export function codeOf({ source, templateOf }: SourceFile): Code {
  return remember(known, source, () => new Code(source.text, templateOf ? undefined : source.controlFlow()));
}

export function within(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The names in an expression that are neither members nor called. */
export function variablesIn(expression: string): string[] {
  return expression.replace(STRING, "").match(VARIABLE) ?? [];
}

/** A file's text without its comments, and its control flow. */
export class Code {
  readonly flow: ControlFlow;
  private readonly text: string;

  constructor(text: string, flow: ControlFlow = emptyControlFlow([])) {
    this.flow = flow;
    this.text = blanked(text, flow.comments);
  }

  between({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** On one line. */
  at(span: Span): string {
    return this.between(span).replace(/\s+/g, " ").trim();
  }

  /** Without these parts. */
  apartFrom(span: Span, parts: readonly Span[]): string {
    let [text, from] = ["", span.start];
    for (const part of parts.toSorted((a, b) => a.start - b.start)) {
      if (part.start > from) text += `${this.text.slice(from, part.start)} `;
      from = Math.max(from, part.end);
    }
    return text + this.text.slice(from, span.end);
  }

  /** The innermost one. */
  armAround(span: Span, scope: Span): Arm | undefined {
    const around = this.flow.arms.filter(
      (arm) => arm !== span && !arm.implied && within(arm, span) && within(scope, arm),
    );
    return around.sort((a, b) => b.start - a.start)[0];
  }

  /** What the variable was last given, between the start of the scope and the offset. */
  lastValue(variable: string, scope: Span, offset: number): Span | undefined {
    return this.flow.assignments.findLast(
      ({ target, value }) =>
        target.start >= scope.start && value.end <= offset && variablesIn(this.at(target)).includes(variable),
    )?.value;
  }
}
