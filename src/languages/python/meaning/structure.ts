import type { Span, Token } from "../../facts.js";
import type { Condition, Step, Structure } from "../../meaning.js";
import { tokensIn } from "../../toolkit/meaning/conditions.js";
import { type EffectRules, initialiserStep, LEAVES_RECEIVER, writesIn } from "../../toolkit/meaning/steps.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { finalName, parts, positionalArguments } from "../extract/syntax.js";
import { evaluatedAnnotations } from "./annotations.js";
import { effectImports, importSteps, isImport, isTypeChecking } from "./imports.js";

const DEFINITIONS = setOf("function_definition class_definition decorated_definition");

const EFFECTS: EffectRules = {
  deferred: setOf("lambda block"),
  calls: setOf("call await"),
  pure: /^(?:\w+\.)?(?:getLogger|get_logger|compile|TypeVar|NewType|ParamSpec|namedtuple|frozenset|set|dict|list|tuple|object|timedelta|Decimal|Path|_|gettext_lazy)\(/,
  reads: setOf("attribute subscript"),
};

// These do not care what the function is called, or where it stands.
const INERT_DECORATORS = setOf(
  `staticmethod classmethod property cached_property setter getter deleter abstractmethod overload override final
  cache lru_cache wraps contextmanager asynccontextmanager dataclass total_ordering unique deprecated atomic`,
);

// What is registered this way is called in the order of the text.
const REGISTERS_IN_ORDER =
  /register|receiver|listen|hook|middleware|handler|before|after|teardown|startup|^on_|connect/;

export function pythonStructure(root: SyntaxNode, tokens: readonly Token[]): Structure {
  const imports = root.outermost(isImport);
  const nested = new Set(imports.flatMap(({ parent }) => (parent && parent !== root ? [parent] : [])));
  const classBodies = root.childrenOfType("class_definition").flatMap((node) => node.fields("body"));
  const decorated = root.descendants(({ type }) => type === "decorated_definition");
  const statements = parts(root).filter(({ type }) => !DEFINITIONS.has(type));
  return {
    sequences: [...new Set([root, ...nested, ...classBodies])].map((block) => parts(block).flatMap(stepsOf)),
    conditions: conditionsIn(root, tokens),
    writes: writesIn(statements, setOf("function_definition class_definition lambda"), writtenBy),
    annotated: decorated.flatMap((node) =>
      decoratorsOf(node).every((name) => INERT_DECORATORS.has(name))
        ? []
        : (node.field("definition")?.field("name")?.start ?? []),
    ),
    typeImports: imports
      .filter(({ parent }) => parent?.role === "consequence" && isTypeChecking(parent.parent))
      .map(spanOf),
    evaluatedTypes: evaluatedAnnotations(root).map(spanOf),
    effectImports: effectImports(root, imports, tokens),
  };
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}

function decoratorsOf(node: SyntaxNode): string[] {
  return node.childrenOfType("decorator").map(finalName);
}

function stepsOf(statement: SyntaxNode): Step[] {
  if (isImport(statement)) return importSteps(statement);
  if (isTypeChecking(statement) || statement.type === "future_import_statement") return [];
  if (DEFINITIONS.has(statement.type)) return [definitionStep(statement)];
  const [first] = parts(statement);
  const isAssignment = first?.type === "assignment" && first.field("left")?.type === "identifier";
  if (isAssignment) return [initialiserStep(statement, first.fields("right"), EFFECTS)];
  const step = initialiserStep(statement, statement.children, {
    ...EFFECTS,
    deferred: setOf("lambda function_definition"),
  });
  if (step.effect === "acts" || statement.outermost((node) => writtenBy(node) !== undefined).length > 0)
    return [{ ...step, effect: "acts" }];
  // What is left is a docstring, or a `try` or `if` that chooses between imports.
  return statement.outermost(isImport).length > 0 ? [{ ...step, effect: "imports", uses: [] }] : [step];
}

function definitionStep(statement: SyntaxNode): Step {
  const node = statement.field("definition") ?? statement;
  const fields = node.type === "class_definition" ? parts(node.field("body")) : [];
  const values = [
    ...statement.childrenOfType("decorator"),
    ...node.fields("superclasses"),
    ...parts(node.field("parameters")).flatMap((parameter) => parameter.fields("value")),
    ...fields.flatMap((field) => field.child("assignment")?.fields("right") ?? []),
  ];
  // A decorator may be a route, which is a symbol of its own.
  const { uses = [], ...span } = initialiserStep(node, values, EFFECTS);
  if (decoratorsOf(statement).some((name) => REGISTERS_IN_ORDER.test(name))) return { ...span, uses, effect: "acts" };
  return { ...span, uses, effect: uses.some((name) => /^(?:environ|getenv)$/.test(name)) ? "reads" : "defines" };
}

function writtenBy(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "delete_statement") return parts(node)[0];
  if (node.type === "assignment" || node.type === "augmented_assignment") {
    const left = node.field("left");
    return left?.type === "subscript" ? left.field("value") : left?.type === "attribute" ? left : undefined;
  }
  if (node.type !== "call" || node.parent?.type !== "expression_statement") return undefined;
  const name = finalName(node);
  if (name === "setattr") return positionalArguments(node)[0];
  return LEAVES_RECEIVER.test(name) ? undefined : node.field("function")?.field("object");
}

/** Every block of an `if`, `try`, `with` or loop that may hold a definition or an import. */
function conditionsIn(block: SyntaxNode, tokens: readonly Token[]): Condition[] {
  return parts(block).flatMap((statement): Condition[] => {
    const node = statement.field("definition") ?? statement;
    if (node.type === "function_definition") return [];
    const blocks = node.outermost(({ type }) => type === "block");
    const inner = blocks.flatMap((body) => conditionsIn(body, tokens));
    if (node.type === "class_definition" || isTypeChecking(node)) return inner;
    let test: Token[] = [];
    const own = blocks.map((body) => {
      const header = tokensIn(tokens, { start: body.parent?.start ?? body.start, end: body.start });
      test = [...test, ...header.filter(({ text }) => !text.includes(" depth "))];
      return { start: body.start, end: body.end, test };
    });
    return [...own, ...inner];
  });
}
