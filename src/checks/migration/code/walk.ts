import type { Outline, OutlineCall } from "../../../languages/outline.js";
import { isOwnReceiver, isWayDown, ownName } from "./declarations.js";
import { formattedText } from "./formatting.js";
import { type Call, type Closure, receiversOf, type Text, textOf, UNKNOWN, type Value } from "./values.js";

type Scope = Map<string, Value>;

// Loops and helpers multiply the work, and strings can double in each step.
const MAX_STEPS = 500_000;
const MAX_TEXT_LENGTH = 5_000_000;

const TAKES_BOTH_WAYS = /^(?:RunPython|AddMigration\w*)$/;
// In Rails, `direction.down { … }` runs on the way down, and `revert { … }` does the opposite of its block.
const UNDOES_BLOCK = /^(?:down|revert)$/;
const KEEPS_CONTENT = /^(?:freeze|dup|to_a)$/;
const ITERATES = /^(?:forEach|ForEach|map|each)$/;
// Django's `state_operations` change only its own picture of the schema.
const isSkipped = (name: string): boolean => isWayDown(name) || name === "state_operations";
const IS_PROSE = /^(?:name|id|title|label|desc|description|comment|message)$/i;

/**
 * Follows a migration from its entry points without running it. It takes every branch, enters the file's own
 * functions, and unrolls loops over literal lists. Throws a `RangeError` when that takes too long.
 */
export class Walk {
  /** In order: the calls that leave the file, and the strings that it returns or lists. */
  readonly events: (Call | Text)[] = [];
  private readonly globals: Scope = new Map();
  private readonly running = new Set<Outline>();
  private steps = 0;

  constructor(private readonly declarations: ReadonlyMap<string, Outline>) {}

  enter(name: string): void {
    this.spend(this.global(name) ?? UNKNOWN);
  }

  global(name: string): Value | undefined {
    const outline = this.declarations.get(name);
    if (outline && !this.globals.has(name)) {
      this.globals.set(name, UNKNOWN);
      this.globals.set(name, named(name, this.evaluate(outline, new Map())));
    }
    return this.globals.get(name);
  }

  /** A value that nothing in the file takes may be run by the tool. */
  private spend(value: Value): void {
    this.countStep();
    if (value.kind === "text") this.events.push(value);
    else if (value.kind === "function" && !isWayDown(value.name ?? "")) this.spend(this.run(value, []));
    else if (value.kind === "list") for (const item of value.items) this.spend(item);
    else if (value.kind === "record") {
      for (const [key, field] of value.fields) if (!IS_PROSE.test(key)) this.spend(field);
    }
  }

  private countStep(): void {
    if (++this.steps > MAX_STEPS) throw new RangeError("too many steps");
  }

  private evaluate(outline: Outline, scope: Scope): Value {
    this.countStep();
    switch (outline.kind) {
      case "text":
        return this.text(outline, scope);
      case "name":
        return this.lookUp(outline.name, scope) ?? outline;
      case "list":
        return { kind: "list", items: outline.items.map((item) => this.evaluate(item, scope)) };
      case "record":
        return { kind: "record", fields: this.fields(outline.fields, scope) };
      case "call":
        return this.call(outline, scope);
      case "function":
        return { kind: "function", outline, scope };
      case "binding": {
        const value = named(outline.name, this.evaluate(outline.value, scope));
        scope.set(outline.name, value === UNKNOWN ? { kind: "name", name: outline.name } : value);
        return UNKNOWN;
      }
      case "loop":
        return this.loop(outline, scope);
      case "group":
        return this.sequence(outline.items, scope);
    }
  }

  private text({ parts, start, end }: Extract<Outline, { kind: "text" }>, scope: Scope): Value {
    const values = parts.map((part) => (typeof part === "string" ? part : this.evaluate(part, scope)));
    const text = values.map((value) => (typeof value === "string" ? value : textOf(value))).join("");
    if (text.length > MAX_TEXT_LENGTH) throw new RangeError("too long a string");
    return { kind: "text", text, start, end };
  }

  private lookUp(dotted: string, scope: Scope): Value | undefined {
    const [name = "", ...members] = ownName(dotted).split(".");
    let value = scope.get(name) ?? this.global(name);
    for (const member of members) {
      // A member of a call's result, such as `Model.objects`, stands for that result.
      if (value?.kind !== "call") value = value?.kind === "record" ? value.fields.get(member) : undefined;
    }
    return value;
  }

  private fields(fields: ReadonlyMap<string, Outline>, scope: Scope): Map<string, Value> {
    const kept = [...fields].filter(([name]) => !isSkipped(name));
    return new Map(kept.map(([name, field]) => [name, this.evaluate(field, scope)]));
  }

  /** Gives the last value, as a `return` would. */
  private sequence(items: readonly Outline[], scope: Scope): Value {
    let last = UNKNOWN;
    for (const item of items) {
      this.spend(last);
      last = this.evaluate(item, scope);
    }
    return last;
  }

  private loop({ variables, over, body }: Extract<Outline, { kind: "loop" }>, scope: Scope): Value {
    const list = this.evaluate(over, scope);
    const items = (list.kind === "list" ? list.items : [undefined]).map((item) => {
      const parts = variables.length > 1 ? (item?.kind === "list" ? item.items : []) : [item];
      for (const [index, name] of variables.entries()) scope.set(name, parts[index] ?? { kind: "name", name });
      return this.sequence(body, scope);
    });
    return { kind: "list", items };
  }

  private run({ outline, scope }: Closure, positional: readonly Value[], byName?: Scope): Value {
    if (this.running.has(outline)) return UNKNOWN;
    const inner = new Map(scope);
    for (const [index, name] of outline.parameters.filter((name) => name !== "self").entries()) {
      inner.set(name, byName?.get(name) ?? positional[index] ?? { kind: "name", name });
    }
    this.running.add(outline);
    const result = this.sequence(outline.body, inner);
    this.running.delete(outline);
    return result;
  }

  private call(outline: OutlineCall, scope: Scope): Value {
    const { name, start, end } = outline;
    const receiver = outline.receiver && this.evaluate(outline.receiver, scope);
    if ((receiver?.kind === "list" || receiver?.kind === "text") && KEEPS_CONTENT.test(name)) return receiver;
    const positional = outline.positional.map((value) => this.evaluate(value, scope));
    const byName = this.fields(outline.named, scope);
    const callee = isOwnReceiver(outline.receiver) ? (scope.get(name) ?? this.global(name)) : undefined;
    const own = receiver?.kind === "function" ? receiver : callee;
    if (own?.kind === "function") {
      // A block that no parameter takes is reached by `yield`.
      const yielded = positional.slice(own.outline.parameters.length).find(({ kind }) => kind === "function");
      if (yielded) this.spend(yielded);
      return this.run(own, positional, byName);
    }
    // Of two functions that a call is given, the second is the way down or handles a failure.
    const leading = TAKES_BOTH_WAYS.test(name) ? positional.slice(0, 1) : positional;
    const block = [...leading, ...byName.values()].find((value) => value.kind === "function");
    if (block && receiver?.kind === "list" && ITERATES.test(name)) {
      return { kind: "list", items: receiver.items.map((item) => this.run(block, [item])) };
    }
    const call: Call = { kind: "call", name, receiver, positional, named: byName, start, end, chained: [], inner: [] };
    const text = formattedText(call);
    if (text) return text;
    for (const earlier of receiversOf(call)) earlier.chained.push(call);
    const position = this.events.push(call);
    if (block && !UNDOES_BLOCK.test(name)) this.spend(this.run(block, [call]));
    call.inner = this.events.slice(position).filter((event) => event.kind === "call");
    return call;
  }
}

function named(name: string, value: Value): Value {
  return value.kind === "function" ? { ...value, name: value.name ?? name } : value;
}
