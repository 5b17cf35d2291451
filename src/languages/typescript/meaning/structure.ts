import type * as t from "@babel/types";
import type { Span } from "../../facts.js";
import type { Condition, Effect, Step, Structure, Write } from "../../meaning.js";
import { LEAVES_RECEIVER } from "../../toolkit/meaning/steps.js";
import { dottedName, isNamed, keyName, spanOf, startOf, stringOf, uncast } from "../syntax/nodes.js";
import { forEachChild, isFunction } from "./locals.js";

// Comments that compilers, bundlers, test runners and generators of validators obey.
export const DIRECTIVE =
  /[@#]__(?:PURE|NO_SIDE_EFFECTS|INLINE|KEY)__|@ngInject|@ts-nocheck|@refresh reset|@cc_on|@preval|turbopack[A-Z]\w+:\s*\w+|^\/[/*]+\s*#(?:if|ifn?def|else|elif|endif)\b.*|@(?:(?:min|max)(?:imum|Length|Items)|pattern|grant|match|deno-types)\b.*|@(?:swagger|openapi)\b[\s\S]*/g;

const CALL = /^(?:(?:Optional)?Call|New|TaggedTemplate|Await|Assignment|Update)Expression$/;
const PURE =
  /^(?:Map|Set|WeakMap|WeakSet|RegExp|Symbol(?:\.for)?|Object\.freeze|(?:React\.)?(?:memo|forwardRef|createContext|lazy)|z\.\w+|styled\.\w+)$/;
const STYLE_SHEET = /\.(?:css|s[ac]ss|less|styl)$/;

export function scriptStructure(program: t.Program): Structure {
  const found = { sequences: [] as Step[][], annotated: [] as number[], evaluatedTypes: [] as Span[] };
  const visit = (node: t.Node): void => {
    if (node.type === "ClassBody") found.sequences.push(fieldOrder(node));
    if (node.type === "ObjectExpression") found.sequences.push(...spreadOrder(node));
    if ("decorators" in node && node.decorators?.length) {
      found.annotated.push(startOf(("key" in node && node.key) || ("id" in node && node.id) || node));
      found.evaluatedTypes.push(...metadataOf(node));
    }
    if (!isFunction(node)) forEachChild(node, visit);
    else for (const parameter of node.params) visit(parameter);
  };
  visit(program);
  const imports = program.body.filter((node) => node.type === "ImportDeclaration");
  const exports = program.body.filter((node) => node.type === "ExportNamedDeclaration");
  // A bundler puts the whole file on one side of the network.
  const sides = program.directives.filter(({ value }) => /^use (?:server|client)$/.test(value.value));
  return {
    ...found,
    // Imports are loaded before any statement runs, wherever they stand.
    sequences: [program.body.flatMap(importSteps), program.body.flatMap(stepsOf), ...found.sequences],
    conditions: [
      ...sides.map(({ value }) => ({ start: 0, end: spanOf(program).end, test: [{ text: value.value, offset: 0 }] })),
      ...program.body.flatMap(attributesOf),
    ],
    writes: program.body.flatMap(writesOf),
    typeImports: [...imports, ...exports].flatMap((node) =>
      [node, ...node.specifiers].filter(isTypeOnly).map((part) => spanOf(part)),
    ),
  };
}

/** `with { type: "json" }` decides how a module is loaded. */
function attributesOf(node: t.Statement): Condition[] {
  const attributes = ("attributes" in node && node.attributes) || [];
  const texts = attributes.map(({ key, value }) => `${keyName(key, false)}=${value.value}`).sort();
  return texts.length > 0 ? [{ ...spanOf(node), test: texts.map((text) => ({ text, offset: startOf(node) })) }] : [];
}

function isTypeOnly(node: t.Node): boolean {
  if ("declaration" in node && node.declaration) return false;
  return ("importKind" in node && node.importKind === "type") || ("exportKind" in node && node.exportKind === "type");
}

/** With `emitDecoratorMetadata`, a decorator is handed the classes in the signature that it stands on. */
function metadataOf(node: t.Node): Span[] {
  if (node.type !== "ClassDeclaration")
    return isFunction(node) ? node.params.map((part) => spanOf(part)) : [spanOf(node)];
  return node.body.body.flatMap((member) =>
    member.type === "ClassMethod" && member.kind === "constructor" ? metadataOf(member) : [],
  );
}

function importSteps(node: t.Statement): Step[] {
  if (!("source" in node) || !node.source) return [];
  const key = node.source.value;
  const specifiers: t.Node[] = ("specifiers" in node && node.specifiers) || [node];
  if (isTypeOnly(node) || (specifiers.length > 0 && specifiers.every(isTypeOnly))) return [];
  const effect = specifiers.length === 0 && !STYLE_SHEET.test(key) ? "prepares" : "imports";
  return [{ ...spanOf(node), effect, key, uses: [] }];
}

/** A function in a field exists only for the fields below it. */
function fieldOrder({ body }: t.ClassBody): Step[] {
  return body.flatMap((node) =>
    node.type === "ClassProperty" ? [{ ...evaluate(node, [node.value]), effect: "defines" }] : [],
  );
}

/** The last of a spread and a method wins. */
function spreadOrder({ properties }: t.ObjectExpression): Step[][] {
  if (!properties.some(({ type }) => type === "SpreadElement")) return [];
  return [
    properties.map((node) => ({
      ...spanOf(node),
      effect: node.type === "SpreadElement" ? "covers" : "defines",
      uses: [],
    })),
  ];
}

function stepsOf(statement: t.Statement): Step[] {
  const node = ("declaration" in statement && statement.declaration) || statement;
  if (node.type === "VariableDeclaration") return node.declarations.map(declaratorStep);
  if (node.type === "ClassDeclaration") {
    const fields = node.body.body.filter((member) => "static" in member && member.static && "value" in member);
    const step = evaluate(node, [node.superClass, ...(node.decorators ?? []), ...fields]);
    return [{ ...step, effect: step.uses?.includes("env") ? "reads" : "defines" }];
  }
  if (/^(?:Import|Export|TS|Function|Empty|Declare|Type|Interface)/.test(node.type)) return [];
  const exported =
    node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression"
      ? node.expression
      : undefined;
  if (exported && /^(?:module\.)?exports\b/.test(dottedName(exported.left) ?? ""))
    return [evaluate(exported, [exported.right])];
  const step = evaluate(node, [node]);
  return [node === statement ? { ...step, effect: "acts" } : step];
}

function declaratorStep(declarator: t.VariableDeclarator): Step {
  let value = declarator.init;
  while (value?.type === "MemberExpression") value = value.object as t.Expression;
  const key =
    value?.type === "CallExpression" && isNamed(value.callee, "require") ? stringOf(value.arguments[0]) : undefined;
  return key === undefined
    ? evaluate(declarator, [declarator.init])
    : { ...spanOf(declarator), effect: "imports", key, uses: [] };
}

/** Calls `visit` on all that runs when the node does. */
function forEachEvaluated(node: t.Node, visit: (node: t.Node) => void): void {
  if (isFunction(node) || node.type === "ClassBody" || /^TS(?:Type(?!Assertion)|Interface)/.test(node.type)) return;
  visit(node);
  forEachChild(node, (child, key) => key !== "key" && forEachEvaluated(child, visit));
}

function evaluate(whole: t.Node, values: readonly (t.Node | null | undefined)[]): Step {
  const uses: string[] = [];
  const callees = new Set<t.Node>();
  let effect: Effect = "defines";
  const visit = (node: t.Node): void => {
    const callee = "callee" in node ? node.callee : "tag" in node ? node.tag : undefined;
    if (callee) callees.add(callee);
    if (node.type === "Identifier") uses.push(node.name);
    else if (CALL.test(node.type) && !PURE.test((callee && dottedName(callee)) ?? "")) effect = "acts";
    else if (node.type.endsWith("MemberExpression") && effect === "defines" && !callees.has(node)) effect = "reads";
  };
  for (const value of values) if (value) forEachEvaluated(value, visit);
  return { ...spanOf(whole), effect, uses };
}

function writesOf(statement: t.Statement): Write[] {
  const targets: Span[] = [];
  forEachEvaluated(statement, (node) => {
    const target = node.type === "ExpressionStatement" ? writtenBy(uncast(node.expression)) : undefined;
    if (target) targets.push(spanOf(target.type === "MemberExpression" && target.computed ? target.object : target));
  });
  return targets.length > 0 ? [{ ...spanOf(statement), targets }] : [];
}

function writtenBy(node: t.Node): t.Node | undefined {
  if (node.type === "AssignmentExpression") return node.left;
  if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
    return node.argument;
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const { object, property, computed } = node.callee;
  if (isNamed(object, "Object") || isNamed(object, "Reflect")) return node.arguments[0];
  if (object.type === "CallExpression") return writtenBy(object);
  return LEAVES_RECEIVER.test(keyName(property, computed) ?? "") ? undefined : object;
}
