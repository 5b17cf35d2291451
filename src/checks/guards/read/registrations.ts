import type { Span } from "../../../languages/facts.js";
import type { SourceFile } from "../../../source/source-file.js";
import { codeOf } from "./code.js";
import { lastNameOf, wrapsAsGuard } from "./names.js";
import { type Step, termsOf } from "./step.js";

const PATH = /^["'`](?:[A-Z]+ )?\//;
const NAME = /[A-Za-z_$][\w$.]*/g;
const HOLDS_CODE = /[{"'`]|=>|->/;

/**
 * For a router that Faultline does not know: the guards that are named after a path, as in
 * `add("/users", adminOnly(list))`. One step stands for the registration itself, so that its removal shows.
 */
export function registrationSteps(
  file: SourceFile,
  [first, ...rest]: readonly Span[],
  endsWithHandler: boolean,
): Step[] {
  const code = codeOf(file);
  if (!first || !PATH.test(code.at(first))) return [];
  const names = rest.flatMap((argument) => {
    const text = code.between(argument);
    const found = HOLDS_CODE.test(text) ? [] : [...text.matchAll(NAME)];
    const isHandler = (after: string): boolean => endsWithHandler && argument === rest.at(-1) && !/^\([^)]/.test(after);
    return found.map(({ 0: name, index }) => ({
      name,
      start: argument.start + index,
      isHandler: isHandler(text.slice(index + name.length)),
    }));
  });
  const registration = `${code.at(first)} ${names.findLast(({ isHandler }) => isHandler)?.name ?? ""}`;
  const step = (name: string, start: number): Step => ({
    kind: "wrapper",
    name,
    arguments: "",
    key: `${lastNameOf(name)} at ${registration}`,
    terms: termsOf(lastNameOf(name)),
    file,
    start,
    end: start + name.length,
    registration,
    branch: { ...first, test: registration },
    target: () => undefined,
  });
  const guards = names.filter(({ name, isHandler }) => !isHandler && wrapsAsGuard(name));
  return [step("/", first.start), ...guards.map(({ name, start }) => step(name, start))];
}
