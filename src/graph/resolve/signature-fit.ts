import type { Arguments } from "../../languages/expression.js";
import type { Parameter, Signature } from "../../languages/facts.js";
import { counted } from "../../model/text.js";

/**
 * Why these arguments cannot fit, or undefined when they may.
 * @param skipped How many leading arguments are the receiver.
 */
export function argumentMismatch(signature: Signature, args: Arguments, skipped: number): string | undefined {
  if (args.spread) return undefined;
  if (args.noDefaults && signature.foreignCounts) {
    const count = args.positional.length - skipped;
    if (signature.foreignCounts.includes(count)) return undefined;
    return `passes ${counted(count, "argument")} where it takes ${signature.foreignCounts.join(" or ")}`;
  }
  // Such a language passes by position what others have to name.
  if (args.noDefaults && signature.parameters.some(({ keywordOnly }) => keywordOnly)) return undefined;
  const isTrailing = args.trailing && signature.parameters.length > 0;
  const parameters = isTrailing ? signature.parameters.slice(0, -1) : signature.parameters;
  const isGathered = Boolean(signature.gathersKeywords && args.keywords?.length);
  const given = args.positional.length - skipped + Number(isGathered) - (isTrailing ? 1 : 0);
  const positional = parameters.filter((parameter) => !parameter.rest && !parameter.keywordOnly);
  const takesRest = (rest: Parameter["rest"]): boolean => parameters.some((parameter) => parameter.rest === rest);
  if (given > positional.length && !takesRest("positional")) {
    return `passes ${counted(given, "argument")} where at most ${positional.length} fit`;
  }
  const keywords = isGathered ? [] : (args.keywords ?? []);
  const stray = keywords.find((keyword) => !parameters.some((it) => it.name === keyword && (!it.rest || it.nameable)));
  if (stray !== undefined && !takesRest("keyword")) return `passes \`${stray}\`, which is not a parameter`;
  const filled = new Set(positional.slice(0, Math.max(0, given)));
  const twice = [...filled].find(({ name }) => keywords.includes(name));
  if (twice && !takesRest("keyword")) return `passes \`${twice.name}\` twice`;
  const lacking = parameters.find((p) => !p.optional && !p.rest && !filled.has(p) && !keywords.includes(p.name));
  return lacking && (lacking.name ? `does not pass \`${lacking.name}\`` : "passes too few arguments");
}

/** The parameter that receives a positional argument. */
export function parameterAt(signature: Signature, position: number, args?: Arguments): Parameter | undefined {
  if (args?.trailing && position === args.positional.length - 1) return signature.parameters.at(-1);
  const positional = signature.parameters.filter(({ keywordOnly, rest }) => !keywordOnly && rest !== "keyword");
  const last = positional.at(-1);
  return positional[position] ?? (position >= 0 && last?.rest ? last : undefined);
}

/** Whether some call that fits `before` cannot fit `after`. */
export function isStricter(after: Signature, before: Signature): boolean {
  if (before.foreignCounts?.some((count) => !after.foreignCounts?.includes(count))) return true;
  const kept = before.parameters.every((old, position) => {
    const now = after.parameters[position];
    if (now?.name !== old.name || now.rest !== old.rest) return false;
    return (now.optional || !old.optional) && (old.keywordOnly || !now.keywordOnly);
  });
  return !kept || after.parameters.slice(before.parameters.length).some(({ optional, rest }) => !optional && !rest);
}
