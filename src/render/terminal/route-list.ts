import type { ListedRoute } from "../../model/route.js";
import { counted } from "../../model/text.js";
import { createPalette } from "./palette.js";
import { safeText } from "./safe-text.js";
import { joinBlocks, table } from "./table.js";

const COLUMNS = ["Method", "Path", "Declared at", "Middleware"].map((title) => ({ title }));

const NONE = "No routes were found. docs/frameworks.md lists the frameworks that are read.\n";

export function renderRouteList(routes: readonly ListedRoute[], screen: { colour: boolean }): string {
  if (routes.length === 0) return NONE;
  const rows = routes.map(({ method, path, partial, file, line, middleware }) => {
    const around = middleware.map(({ name }) => name || "(inline)").join(", ");
    return [method, partial ? `${path} (in part)` : path, `${file}:${line}`, around].map(safeText);
  });
  return joinBlocks([table(COLUMNS, rows, createPalette(screen.colour)), [counted(routes.length, "route")]]);
}
