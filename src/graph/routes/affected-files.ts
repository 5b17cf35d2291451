import { lastName } from "../../languages/expression.js";
import type { RoutingFact, UseFact } from "../../languages/routing.js";
import { remember, sortedUnique } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { RouteTable } from "./route-table.js";
import { isExtension } from "./routers.js";
import { untouchedFunctions } from "./untouched-functions.js";

/**
 * The files that declare the routes which a change to these files can affect.
 * @param otherSide What a changed file is compared with.
 */
export function filesAffected(
  table: RouteTable,
  all: readonly SourceFile[],
  otherSide: (file: SourceFile) => SourceFile | undefined,
): readonly SourceFile[] {
  const { files } = table;
  const { project, imports } = table.search;
  const changed = all.filter((file) => project.covers("production", file));
  if (changed.length === 0 || files.declaring.length === 0) return [];
  const untouched = new Set(changed.flatMap((file) => untouchedFunctions(file, otherSide(file))));
  const using = (among: readonly SourceFile[], wanted: (symbol: Entity) => boolean): SourceFile[] => {
    const names = sortedUnique(changed.flatMap((file) => file.entities.filter(wanted).map(({ name }) => name)));
    return among.filter(({ path }) => names.some((name) => project.mentions(path, name)));
  };
  if (changed.some((file) => files.servesUnnamed(file))) return files.declaring;
  const holdsPrefix = using(files.wiring, holdsPath).length > 0;
  const reachesAnyRoute = (file: SourceFile): boolean =>
    wires(table, file) || passesOn(table, file) || handsRouter(table, file, untouched);
  if (holdsPrefix || changed.some(reachesAnyRoute)) return files.declaring;
  const classes = changed.flatMap(({ entities }) => entities.filter(({ kind }) => kind === "class" || kind === "type"));
  const kin = classes.flatMap((type) => table.filesOfKin(type));
  return [
    ...changed.filter((file) => files.declaring.includes(file)),
    ...kin.filter((file) => files.declaring.includes(file)),
    ...using(files.declaring, (symbol) => (symbol.isTopLevel || symbol.kind === "method") && !untouched.has(symbol)),
    ...changed.flatMap((file) => imports?.importersOf(file, files.declaring) ?? []),
  ];
}

function holdsPath({ definition: { text, value } }: Entity): boolean {
  return text !== undefined || (value?.op === "record" && value.paths !== undefined);
}

/** Whatever makes, mounts or wraps a router may change routes that are declared anywhere. */
function wires({ files }: RouteTable, file: SourceFile): boolean {
  const reachesOut = files.wiring.includes(file) || !files.declaring.includes(file);
  return files.wiresByPlace(file) || (reachesOut && files.factsOf(file).some(isWiring));
}

/** A base class or a dependency passes its middleware on to routes whose files do not name it. */
function passesOn({ files, search }: RouteTable, file: SourceFile): boolean {
  const isPassedOn = (entity: Entity | undefined, { middleware }: UseFact): boolean =>
    entity?.kind === "class"
      ? search.usesOf(entity, "production").uses.some((use) => use.reference.kind === "inherit" && use.file !== file)
      : !files.declaring.includes(file) && middleware.some(({ includes, alias }) => includes && !alias);
  return files.factsOf(file).some((fact) => {
    if (fact.kind !== "use" || typeof fact.router !== "object" || fact.router.op !== "definition") return false;
    return isPassedOn(file.entities[fact.router.index], fact);
  });
}

/** A decorator concerns only the routes that name its handler. */
function isWiring(fact: RoutingFact): boolean {
  const decorates = fact.kind === "use" && typeof fact.router === "object" && fact.router.op === "definition";
  return fact.kind !== "route" && !decorates;
}

/** Whether it calls a function of another file that adds something to a router among its parameters. */
function handsRouter({ files, search }: RouteTable, file: SourceFile, untouched: ReadonlySet<Entity>): boolean {
  const routing = [...new Set([...files.wiring, ...files.declaring])].filter((other) => other !== file);
  const imported = search.imports
    ? routing.filter((other) => search.imports?.importersOf(other, [file]).length)
    : routing;
  if (imported.length === 0) return false;
  const takesRouter = ({ definition, file: home }: Entity): boolean => {
    const parameters = new Set<unknown>(definition.signature?.parameters.map(({ value }) => value));
    if (isExtension(definition)) parameters.add(definition.value);
    return (
      imported.includes(home) &&
      files.factsOf(home).some((fact) => parameters.has(fact.kind === "router" ? fact.parent : fact.router))
    );
  };
  const mentioned = new Map<string, boolean>();
  const isMentioned = (name: string): boolean =>
    remember(mentioned, name, () => imported.some(({ path }) => search.project.mentions(path, name)));
  return file.source.references.some((reference) => {
    const name = reference.arguments ? lastName(reference.target, file.facts.definitions) : undefined;
    if (name === undefined || untouched.has(file.symbolAt(reference.offset))) return false;
    // Where imports are known they have narrowed the files already, and may rename a default export.
    const mayLead = search.imports || isMentioned(name);
    return mayLead && search.resolve(file, reference).targets.some(({ entity }) => takesRouter(entity));
  });
}
