import type { Framework } from "../../routing.js";

export const RAILS: Framework = {
  name: "Rails",
  packages: ["rails", "Rails", "railties", "actionpack"],
  declares: /\.routes\.(?:draw|append|prepend)\b/,
  wires: /^\s*draw[ (]+[:"']/m,
  servesUnnamed: /(?:^|\/)controllers\/|_controller\.rb$/,
  // The files that `draw` reads hold nothing that names the framework.
  conventions: { paths: /(?:^|\/)config\/routes\/.*\.rb$/, factsOf: () => [] },
};

/** The calls that run a job's `perform`, in Active Job and in Sidekiq. */
export const ENQUEUES = ["perform_later", "perform_now", "perform_async", "perform_in", "perform_at", "perform_inline"];

/** The words by which Rails reaches a method without its name. */
export function railsSpellings(name: string): string[] {
  if (name === "perform") return ENQUEUES;
  if (/^(?:index|show|new|create|edit|update|destroy)$/.test(name)) return ["resources", "resource"];
  // A route's `get "sign-in"` runs `sign_in`.
  return [name.replace(/(?<=[a-z])_(?=[a-z])/g, "-")];
}
