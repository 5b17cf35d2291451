import type { Facts } from "../../facts.js";
import type { Offer, Project } from "../../modules.js";
import type { Framework } from "../../routing.js";
import { FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { literalText } from "../extract/syntax.js";
import { readModel } from "./eloquent.js";
import { KERNEL_WORDS, LARAVEL, middlewareOffers, readControllerMiddleware, readKernel } from "./laravel-middleware.js";
import { ACTION_METHODS } from "./laravel-resources.js";
import { LaravelRoutes, REGISTERS } from "./laravel-routes.js";
import { closeControllerBases, readFacade, readHandlers } from "./magic-members.js";
import { ROUTE_NAMING } from "./route-names.js";
import { readSymfonyController, SYMFONY } from "./symfony.js";
import { classesIn } from "./syntax.js";
import { NAMES_VIEW, readViewNames, viewOffers } from "./views.js";

const KERNEL = new RegExp(`\\b(?:${KERNEL_WORDS.join("|")})\\b`);

const CLASS_READERS = [
  readModel,
  readFacade,
  readHandlers,
  closeControllerBases,
  readControllerMiddleware,
  readSymfonyController,
];

export const FRAMEWORKS: readonly Framework[] = [
  {
    name: LARAVEL,
    packages: ["laravel", "Illuminate"],
    declares: /\bRoute::|\$router\s*->/,
    wires: new RegExp(`${REGISTERS.source}|${KERNEL.source}`),
    middlewareMethods: ["handle", "terminate"],
    viewMethods: ACTION_METHODS,
    naming: ROUTE_NAMING,
  },
  { name: SYMFONY, packages: ["symfony", "Symfony"], declares: /(?:#\[|,|@)\s*[\w\\]*Route\b/, naming: ROUTE_NAMING },
];

/** Adds what Laravel and Symfony make of a file. */
export function readFrameworks(root: SyntaxNode, text: string, facts: Facts): void {
  const reading = new FileReading(facts);
  for (const type of classesIn(root, reading)) {
    readPathConstants(type.node, reading);
    for (const read of CLASS_READERS) read(type, reading);
  }
  if (REGISTERS.test(text)) new LaravelRoutes(reading).read(root);
  if (KERNEL.test(text)) readKernel(root, reading);
  if (NAMES_VIEW.test(text)) readViewNames(root, facts);
}

function readPathConstants(type: SyntaxNode, reading: FileReading): void {
  const declarations = type.field("body")?.childrenOfType("const_declaration") ?? [];
  for (const { namedChildren } of declarations.flatMap((it) => it.childrenOfType("const_element"))) {
    const text = literalText(namedChildren[1]);
    if (text?.includes("/")) reading.describe(reading.declaredBy(namedChildren[0]), { text: [text] });
  }
}

export function frameworkOffers(project: Project): Offer[] {
  return [...viewOffers(project), ...middlewareOffers(project)];
}
