import type { Outline } from "../../../languages/outline.js";
import { groupBy } from "../../../model/collections.js";
import { childrenOf } from "../outlines.js";
import { hole } from "./urls.js";

// Constants are made of other constants, which may double at each step.
const MAX_STEPS = 200;

const FORMATS = /^(?:Sprintf|format|Format)$/;
const JOINS = /^(?:urljoin|JoinPath|URL|Uri)$/;
const PASSES_ON = /^(?:create|route|url|toString|String|encodeURI)$/;

/** The functions around a place, outermost first. */
export type Scope = readonly Outline[];

/** Works out the strings of one file as far as its own constants, tables and one-line functions show them. */
export class Strings {
  private readonly bindings: Map<string, { value: Outline; scope: Scope }[]>;
  readonly calls: { call: Extract<Outline, { kind: "call" }>; scope: Scope }[] = [];
  private stepsLeft = 0;

  constructor(root: Outline) {
    const bindings: { name: string; value: Outline; scope: Scope }[] = [];
    const pending: [Outline, Scope][] = [[root, []]];
    for (const [node, scope] of pending) {
      if (node.kind === "binding") bindings.push({ name: lastName(node.name), value: node.value, scope });
      if (node.kind === "call") this.calls.push({ call: node, scope });
      const inner = node.kind === "function" ? [...scope, node] : scope;
      for (const child of childrenOf(node)) pending.push([child, inner]);
    }
    this.bindings = groupBy(bindings, ({ name }) => name);
  }

  textOf(node: Outline, scope: Scope): string {
    this.stepsLeft = MAX_STEPS;
    return this.evaluate(node, scope);
  }

  /** What a dotted name holds, if the file gives it one value. */
  valueOf(name: string, scope: Scope): Outline | undefined {
    const isMember = /^(?:this|self)\./.test(name);
    const [first = "", ...members] = name.split(".").slice(Number(isMember));
    if (!isMember && scope.some((owner) => owner.kind === "function" && owner.parameters.includes(first)))
      return undefined;
    const visible = this.bindings
      .get(first)
      ?.filter((it) => isMember || it.scope.every((owner) => scope.includes(owner)));
    const nearest = visible?.filter((it) => visible.every((other) => other.scope.length <= it.scope.length));
    return members.reduce(
      (value, member) => (value?.kind === "record" ? value.fields.get(member) : undefined),
      nearest?.[0]?.value,
    );
  }

  private evaluate(node: Outline | undefined, scope: Scope): string {
    if (!node || this.stepsLeft-- < 0) return hole("");
    const inner = (part: Outline | undefined): string => this.evaluate(part, scope);
    if (node.kind === "text") return node.parts.map((part) => (typeof part === "string" ? part : inner(part))).join("");
    if (node.kind === "name") {
      const text = inner(this.valueOf(node.name, scope));
      return text === hole("") ? hole(node.name) : text;
    }
    if (node.kind !== "call") return hole("");
    const [first, ...others] = node.positional;
    if (FORMATS.test(node.name)) {
      if (node.receiver?.kind === "text") return inner(node.receiver);
      return inner(first).replace(/%[sdv]|\{\d\}/g, () => inner(others.shift()));
    }
    if (JOINS.test(node.name))
      return /^U/.test(node.name) && others.length === 0 ? inner(first) : joined(node.positional.map(inner));
    const name = node.receiver?.kind === "name" ? `${node.receiver.name}.${node.name}` : node.name;
    const callee = this.valueOf(name, scope);
    if (callee?.kind === "function" && callee.body[0]?.kind === "text") return this.evaluate(callee.body[0], [callee]);
    return PASSES_ON.test(node.name) ? inner(first ?? node.receiver) : hole("");
  }
}

const lastName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** `new URL(path, base)` has them the other way round. */
function joined(parts: readonly string[]): string {
  return (parts[0]?.startsWith("/") && !parts[1]?.startsWith("/") ? parts.toReversed() : parts)
    .join("/")
    .replace(/(?<!:)\/+/g, "/");
}
