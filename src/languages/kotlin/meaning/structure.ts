import { CONVENTIONS as JAVA } from "../../java/meaning/conventions.js";
import type { Conventions, Step, Structure } from "../../meaning.js";
import { annotatedNames, type EffectRules, initialiserStep } from "../../toolkit/meaning/steps.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { setOf } from "../../toolkit/words.js";
import { OPERATOR } from "../extract/operators.js";

const EFFECTS: EffectRules = {
  deferred: setOf("class_body anonymous_function"),
  calls: setOf("call_expression assignment"),
  pure: /^(?:[\w.]*(?:getLogger|[lL]ogger|\w+Of|Regex)\s*[(<{]|lazy\b)/,
  reads: setOf(""),
};

// Only compilers and linters read these.
const INERT_ANNOTATIONS =
  /(?:^|\.)(?:Deprecated|Suppress\w*|OptIn|Jvm(?:Static|Field|Overloads)|Throws|Volatile|Synchronized|VisibleForTesting|Composable)$/;

export const CONVENTIONS: Conventions = {
  ...JAVA,
  spellsOwnName: /(?<![\w.])(?:javaClass|this::class)(?:\.java)?\.\w*[nN]ame\b/,
  spellsName: /§::class(?:\.java)?\.\w*[nN]ame\b|::§\.name\b/,
  names: new RegExp(`${JAVA.names?.source}|${OPERATOR.source}`),
  serialises: ({ parameters }) => parameters === undefined,
  placeOf: (path) => /(?:^|\/)src\/(?!main\/)([^/]+)\/(?:java|kotlin)\//.exec(path)?.[1] ?? "",
};

export function kotlinStructure(root: SyntaxNode): Structure {
  const bodies = [root, ...root.descendants(({ type }) => type.endsWith("class_body"))];
  const imported = root.childrenOfType("import").flatMap((node) => node.child("qualified_identifier") ?? []);
  return {
    sequences: bodies.map((body) => body.namedChildren.flatMap(stepsOf)),
    annotated: annotatedNames(root, setOf("annotation"), INERT_ANNOTATIONS),
    effectImports: imported
      .filter(({ children }) => OPERATOR.test(children.at(-1)?.text ?? ""))
      .map(({ text }) => text),
  };
}

function stepsOf(member: SyntaxNode): Step[] {
  const { type, start, end } = member;
  if (type === "enum_entry" || type === "anonymous_initializer") return [{ start, end, effect: "acts" }];
  const value =
    type === "variable_declarator" ? (member.field("value") ?? member.child("property_delegate")) : undefined;
  return value ? [initialiserStep(member, [value], EFFECTS)] : [];
}
