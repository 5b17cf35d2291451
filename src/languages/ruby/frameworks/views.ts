import { pluralize, singularize, underscore } from "inflection";
import { offered } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { type Call, literalOf } from "../syntax.js";

/** The specifier of the methods that a view can call. */
export const HELPERS = "<helpers>";

/** The name under which a template's scope keeps its own folder below `app/views`, as a name. */
export const VIEW_FOLDER = "<view folder>";

/** `admin/users` for `Admin::UsersController`. */
function viewFolderOf({ namespace = "", name }: Definition): string {
  const parts = [...namespace.split("."), name.replace(/Controller$/, "")];
  return parts
    .filter(Boolean)
    .map((part) => underscore(part))
    .join("/");
}

/** An action renders the template of its name, unless it says otherwise. */
export function referToActionViews(walker: Walker): void {
  const folder = viewFolderOf(walker.type as Definition);
  const actions = walker.members.filter((it) => it.kind === "method" && !it.static && !it.internal);
  for (const action of actions) walker.refer("reference", offered(`${folder}/${action.name}`), action);
}

/** A controller's pages stand in the layout of its name, if there is one, and so do those of its subclasses. */
export function referToOwnLayout(at: SyntaxNode, walker: Walker): void {
  walker.refer("reference", offered(`layouts/${viewFolderOf(walker.type as Definition)}`), at);
}

/** `layout "admin"` and `render layout: "admin"` name a file in `layouts`. */
export function referToLayout(at: SyntaxNode | undefined, walker: Walker): void {
  const written = literalOf(at)?.replace(/^\/?layouts\//, "");
  if (at && written && !at.type.endsWith("symbol")) walker.refer("reference", offered(`layouts/${written}`), at);
}

/** `render "form"` names a partial in a view, and a whole template in a controller. */
export function referToRendered({ positional, options }: Call, walker: Walker): void {
  const own = walker.scope.find(VIEW_FOLDER);
  if (!own) referToLayout(options.get("layout"), walker);
  const at = options.get("partial") ?? options.get("template") ?? options.get("action") ?? positional[0];
  const written = literalOf(at)?.replace(/^\//, "");
  if (at && own && at === positional[0]) referToRecordsPartial(at, walker);
  if (!at || written === undefined) return;
  const folder = own?.op === "name" ? own.name : walker.type && viewFolderOf(walker.type);
  const path = written.includes("/") ? written : `${folder}/${written}`;
  const isInView = own !== undefined || Boolean(walker.type?.name.endsWith("Helper"));
  const isPartial = options.has("partial") || (isInView && at === positional[0]);
  walker.refer("reference", offered(isPartial ? path.replace(/[^/]*$/, "_$&") : path), at);
}

/** `render @post` and `render user.posts` take `posts/_post`, as far as the name tells the model. */
function referToRecordsPartial(at: SyntaxNode, walker: Walker): void {
  const name = /^@?(?:\w+\.)*([a-z_]+)$/.exec(at.text)?.[1];
  const model = name && singularize(name);
  if (model) walker.refer("reference", offered(`${pluralize(model)}/_${model}`), at);
}

/** `users/_form` for `app/views/users/_form.html.erb`, and the folder of its application. */
export function templateName(path: string): { name: string; application: string } {
  const [, application = "", name = ""] = /^(?:(.*)\/)?app\/views\/((?:.*\/)?[^./]*)/.exec(path) ?? [];
  return { name, application };
}
