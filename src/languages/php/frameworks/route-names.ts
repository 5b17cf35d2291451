import { escapeRegExp } from "../../../model/text.js";
import type { NameableRoute, RouteNameUse, RouteNaming } from "../../routing.js";

// `request()->route('id')` reads a parameter.
const URL_BUILDER = String.raw`(?<!request(?:\(\))?->)\b(?:route|to_route|signedRoute|generateUrl|redirectToRoute|path)`;

/** Laravel's and Symfony's, which do not clash. */
export const ROUTE_NAMING: RouteNaming = {
  files: /\.php$/,
  declares: String.raw`(?:\bname\(|\bname:|'as'\s*=>)\s*["']`,
  uses: (name) => [callWithName(name)],
  byConvention: resourceNames,
};

function callWithName(name: string): RouteNameUse {
  const literal = escapeRegExp(name);
  return { words: name.match(/\w+/g) ?? [], pattern: new RegExp(String.raw`${URL_BUILDER}\(\s*["']${literal}["']`) };
}

/** `posts.edit` for `/posts/{post}/edit`, as a resource of Laravel has it. */
function resourceNames({ fixedSegments, handler }: NameableRoute): string[] {
  if (handler === undefined) return [];
  const resource = fixedSegments.filter((segment) => segment !== handler).join(".");
  return [`${resource}.${handler}`];
}
