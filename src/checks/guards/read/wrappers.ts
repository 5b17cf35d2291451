import type { Codebase } from "../../../graph/codebase.js";
import type { Middleware } from "../../../graph/routes/route.js";
import type { UseSearch } from "../../../graph/search/use-search.js";
import type { Span } from "../../../languages/facts.js";
import { contains } from "../../../languages/toolkit/meaning/locals.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { codeOf, within } from "./code.js";
import { CARRIES_GUARDS, lastNameOf, spoken } from "./names.js";
import { registrationSteps } from "./registrations.js";
import { compact, type Step, termsOf } from "./step.js";

// Without one of these there is no need to parse the file.
const STARTS_ANNOTATION = /[@[]/;

const TYPED_REQUEST = /\b\w+Request(?= \$)/g;
const ALLOWS_ALL = /^[^{]*\{ return true; \}$/;

export function middlewareSteps(codebase: Codebase, middleware: readonly Middleware[]): Step[] {
  return middleware.flatMap(({ name, arguments: given = "", file: path, start, end, entity }) => {
    const file = codebase.file(path);
    return file ? [wrapper(file, { start, end }, name, given, () => entity)] : [];
  });
}

/** The decorators, annotations and attributes on a declaration. Those of a handler include its extractors. */
export function annotationSteps(search: UseSearch, entity: Entity, isHandler: boolean): Step[] {
  const { file, definition } = entity;
  if (entity.kind === "module" || entity.kind === "route") return [];
  const heading = { start: definition.start, end: definition.bodyStart ?? definition.end };
  if (!isHandler && !STARTS_ANNOTATION.test(file.source.text.slice(heading.start, heading.end))) return [];
  const code = codeOf(file);
  const members = file.entities.filter(({ parent }) => parent === entity);
  const own = code.flow.annotations.filter(
    (it) =>
      within(heading, it) && (isHandler || !it.isParameter) && !members.some((member) => within(member.definition, it)),
  );
  return own.flatMap((annotation) => {
    const step = (span: Span, name: string, given: string): Step =>
      wrapper(file, span, name, given, () => namedIn(search, file, span, lastNameOf(name)));
    const given = annotation.arguments.map((argument) => code.at(argument));
    if (!CARRIES_GUARDS.test(spoken(annotation.name)))
      return [
        step(annotation, annotation.name, given.join(", ")),
        ...registrationSteps(file, annotation.arguments, false),
      ];
    return annotation.arguments.map((argument) => {
      const written = code.at(argument).replace(/^new |^typeof\((.*)\)$/, "$1");
      const [, name = written, inner = ""] = /^([^(]*)\((.*)\)$/.exec(written) ?? [];
      return step(argument, name, inner);
    });
  });
}

/** Laravel asks the `authorize` method of a request's class before it hands the request to a handler. */
export function requestSteps(search: UseSearch, handler: Entity): Step[] {
  const { file, definition } = handler;
  const heading = file.source.text.slice(definition.start, definition.bodyStart ?? definition.start);
  return [...heading.matchAll(TYPED_REQUEST)].flatMap(({ 0: name, index }) => {
    const span = { start: definition.start + index, end: definition.start + index + name.length };
    const type = namedIn(search, file, span, name);
    const lineage = type?.isType ? [type, ...search.resolver.hierarchy.ancestorsOf(type)] : [];
    const [method] = lineage.flatMap((owner) =>
      owner.file.entitiesNamed("authorize").filter(({ parent }) => parent === owner),
    );
    const decides = method && !ALLOWS_ALL.test(codeOf(method.file).at(method.definition));
    return decides ? wrapper(file, span, `${name}.authorize`, "", () => method) : [];
  });
}

function wrapper(file: SourceFile, { start, end }: Span, name: string, given: string, target: Step["target"]): Step {
  const identity = name === "" ? file.source.text.slice(start, end) : lastNameOf(name).replace(/Attribute$/, "");
  const key = compact(`${identity}(${given})`);
  const terms = termsOf(`${lastNameOf(name)} ${given}`);
  return { kind: "wrapper", name, arguments: given.replace(/\s+/g, " "), key, terms, file, start, end, target };
}

function namedIn(search: UseSearch, file: SourceFile, span: Span, name: string): Entity | undefined {
  const reference = file.source.references.find(
    ({ offset }) => contains(span, offset) && file.source.text.startsWith(name, offset),
  );
  return reference && search.resolve(file, reference).targets.find(({ entity }) => entity.isSymbol)?.entity;
}
