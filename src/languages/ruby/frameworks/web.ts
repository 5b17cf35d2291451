import { singularize } from "inflection";
import type { Framework, NameableRoute, RouteNameUse, RouteNaming } from "../../routing.js";

const NAMING: RouteNaming = {
  files: /\.rb$/,
  declares: String.raw`(?:\bas:|:as\s*=>)\s*[:"']`,
  uses: (name) => [`${name}_path`, `${name}_url`].map(callOfHelper),
  byConvention: conventionalNames,
};

/** Where Rails declares its routes, and what it calls them. */
export const RAILS: Framework = {
  name: "Rails",
  packages: ["rails", "Rails", "railties", "actionpack"],
  declares: /\.routes\.(?:draw|append|prepend)\b/,
  wires: /^\s*draw[ (]+[:"']/m,
  servesUnnamed: /(?:^|\/)controllers\/|_controller\.rb$/,
  naming: NAMING,
  // The files that `draw` reads hold nothing that names the framework.
  conventions: { paths: /(?:^|\/)config\/routes\/.*\.rb$/, factsOf: () => [] },
};

function callOfHelper(helper: string): RouteNameUse {
  return {
    words: [helper],
    pattern: new RegExp(String.raw`(?<![\w@:.]|def )${helper}\b(?!:|\s*=[^=>])`),
    namesake: new RegExp(String.raw`\bdef ${helper}\b`),
  };
}

/** `edit_admin_post` for `/admin/posts/:id/edit`, and `post_comments` for `/posts/:post_id/comments`. */
function conventionalNames({ path }: NameableRoute): string[] {
  const segments = path.split("/").filter(Boolean);
  const words = segments.flatMap((segment, at) => {
    if (!/^[\w-]+$/.test(segment)) return [];
    return (segments[at + 1]?.startsWith(":") ? singularize(segment) : segment).replaceAll("-", "_");
  });
  const [action, owners] = [words.at(-1), words.slice(0, -1)];
  if (!action) return [];
  const ofOne = [...owners.slice(0, -1), ...owners.slice(-1).map((owner) => singularize(owner))];
  return [words.join("_"), [action, ...(action === "new" ? ofOne : owners)].join("_")];
}
