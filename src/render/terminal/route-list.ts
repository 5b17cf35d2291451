import type { ListedRoute } from "../../model/route.js";
import { counted } from "../../model/text.js";
import { createPalette } from "./palette.js";
import { safeText } from "./safe-text.js";
import { joinBlocks, table } from "./table.js";

const COLUMNS = ["Method", "Path", "Declared at", "Middleware"].map((title) => ({ title }));

const FEW_ROUTES = 10;

const NONE = "No routes were found. docs/frameworks.md lists the frameworks that are read.\n";

export function renderRouteList(routes: readonly ListedRoute[], screen: { colour: boolean }): string {
  if (routes.length === 0) return NONE;
  const shared = sharedMiddleware(routes);
  const rows = routes.map((route) => {
    const { method, path, partial, file, line } = route;
    const around = middlewareOf(route).slice(shared.length).join(", ");
    return [method, partial ? `${path} (in part)` : path, `${file}:${line}`, around].map(safeText);
  });
  return joinBlocks([
    table(COLUMNS, rows, createPalette(screen.colour)),
    shared.length > 0 ? ["Every route first passes:", ...shared.map((name) => `  ${safeText(name)}`)] : [],
    [counted(routes.length, "route")],
  ]);
}

function middlewareOf({ middleware }: ListedRoute): string[] {
  return middleware.map(({ name }) => name || "(inline)");
}

/** What all of many routes start with, which would otherwise fill every row. */
function sharedMiddleware(routes: readonly ListedRoute[]): string[] {
  const [first, ...others] = routes.map(middlewareOf);
  if (!first || routes.length <= FEW_ROUTES) return [];
  const end = first.findIndex((name, at) => others.some((other) => other[at] !== name));
  return end < 0 ? first : first.slice(0, end);
}
