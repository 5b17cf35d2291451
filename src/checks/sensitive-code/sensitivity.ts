import { ownTokens } from "../../diff/symbols/own-code.js";
import type { Codebase } from "../../graph/codebase.js";
import { routeTableOf } from "../../graph/routes/route-table.js";
import type { Expr } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import { demandsAccess, isListed, spoken, wrapsAsGuard } from "../guards/read/names.js";
import { GuardReader } from "../guards/read/reader.js";
import { TOPICS } from "./topics.js";

/** Why an edit of a symbol asks for care. */
export interface Sensitivity {
  /** What it handles. A guard has none. */
  topic: string | undefined;
  /** The name that shows it, where the symbol's own name and path do not. */
  use?: string;
}

/** In a longer function, a use counts only when it is edited. */
const MAX_FOCUSED_LINES = 60;

/** What is shown in a browser decides nothing. */
const INTERFACE_FILE =
  /\.(?:[jt]sx|vue|svelte|razor|cshtml|html)$|\.component\.ts$|(?:^|\/)(?:components|composables)\//;

const INTERCEPTS = /\b(?:middleware|guard|filter|interceptor|can activate)\b/;

const ACCESSOR = /^(?:(?:get|set|is|with) |to string$|string$|equals$|hash code$|repr$|str$)/;
const MAX_ACCESSOR_LINES = 4;

const linesOf = ({ symbol }: Entity): number => symbol.endLine - symbol.startLine + 1;

/** It holds for any edit of the symbol. */
export function sensitivityOf(symbol: Entity, codebase: Codebase, guards: readonly string[]): Sensitivity | undefined {
  if (isListed(guards, symbol.qualifiedName)) return { topic: undefined };
  const kept = symbol.isCallable ? TOPICS.find(({ places }) => places?.test(symbol.file.path)) : undefined;
  if (kept) return { topic: kept.name };
  // Laravel's middleware lists the paths that it lets through.
  if (symbol.name === "except" && wrapsAsGuard(symbol.parent?.name ?? "")) return { topic: undefined };
  const lines = linesOf(symbol);
  const used = lines <= MAX_FOCUSED_LINES ? sensitiveUses(symbol)[0] : undefined;
  const isAccessor = lines <= MAX_ACCESSOR_LINES && ACCESSOR.test(spoken(symbol.name)) && symbol.kind === "method";
  const onlyRegisters = symbol.kind === "route" && lines === 1;
  if (!runsCode(symbol) || onlyRegisters || isAccessor || INTERFACE_FILE.test(symbol.file.path)) return used;
  if (isGuard(symbol, codebase)) return { topic: undefined };
  const name = spoken(symbol.qualifiedName);
  const folders = symbol.file.path
    .replace(/\.\w+$/, "")
    .split("/")
    .slice(-3)
    .map(spoken);
  const named = TOPICS.find(({ names }) => names.test(name));
  const placed = TOPICS.find(({ paths }) => folders.some((part) => paths?.test(part)));
  return named ? { topic: named.name } : (used ?? (placed && { topic: placed.name }));
}

/** For an edit that adds or drops the use of such a library, in whatever function. */
export function editedUse(before: Entity | undefined, after: Entity): Sensitivity | undefined {
  const [old, now] = [before ? sensitiveUses(before) : [], sensitiveUses(after)];
  const onlyIn = (some: readonly Sensitivity[], others: readonly Sensitivity[]): Sensitivity | undefined =>
    some.find(({ use }) => !others.some((other) => other.use === use));
  return onlyIn(now, old) ?? onlyIn(old, now);
}

/** A constant, a type or a class's own heading holds no logic. A variable may hold a function or a policy. */
function runsCode(symbol: Entity): boolean {
  if (symbol.isCallable) return !symbol.definition.abstract && !symbol.definition.constructs;
  return symbol.kind === "route" || (symbol.kind === "variable" && symbol.definition.value?.op === "call");
}

function isGuard(symbol: Entity, codebase: Codebase): boolean {
  if (symbol.kind === "route") return false;
  if (demandsAccess(symbol.name) && !/^authenticate/i.test(symbol.name)) return true;
  // A long function that sets up a server may hold middleware, and is none.
  const passesOn = linesOf(symbol) <= MAX_FOCUSED_LINES && ownTokens(symbol).some(({ text }) => text === "next");
  const intercepts = INTERCEPTS.test(spoken(symbol.id)) || passesOn || isFilter(symbol, codebase);
  if (!intercepts && !wrapsAsGuard(symbol.name)) return false;
  const isCheck = intercepts || /^(?:is|can|has|check|verify|validate|get current|current)\b/.test(spoken(symbol.name));
  return isCheck && refuses(symbol, codebase);
}

/** A method that refuses, and that a controller runs around its actions. The routes are read last, as that takes long. */
function isFilter(symbol: Entity, codebase: Codebase): boolean {
  const { file, parent, definition } = symbol;
  if (!parent?.isType || definition.signature?.parameters.length !== 0 || !refuses(symbol, codebase)) return false;
  const routes = routeTableOf(codebase.searchFor(file)).all;
  return routes.some(({ middleware }) => middleware.some(({ entity }) => entity === symbol));
}

function refuses(symbol: Entity, codebase: Codebase): boolean {
  return new GuardReader(codebase, []).bodyOf(symbol).some(({ refusal }) => refusal === "certain");
}

function sensitiveUses(symbol: Entity): Sensitivity[] {
  const isUse = ({ kind }: Reference): boolean => kind === "call" || kind === "reference";
  const dotted = symbol.file
    .referencesIn(symbol)
    .filter(isUse)
    .map(({ target }) => writtenAs(target));
  // A member of a library's value, or a key such as `httpOnly`, leaves no reference.
  const bare = ownTokens(symbol).flatMap(({ text, local }) =>
    local ? [] : (/^\.?([A-Za-z_]\w{3,}):?$/.exec(text)?.[1] ?? []),
  );
  return [...new Set([...dotted.reverse(), ...bare])].flatMap((use) => {
    const words = spoken(use);
    const topic = use === symbol.name ? undefined : TOPICS.find(({ uses }) => uses?.test(words));
    return topic ? [{ topic: topic.name, use }] : [];
  });
}

function writtenAs(target: Expr): string {
  if (target.op === "name") return target.name;
  return target.op === "member" ? [writtenAs(target.of), target.name].filter(Boolean).join(".") : "";
}
