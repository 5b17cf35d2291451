import { singularize, underscore } from "inflection";

/** The calls that run a job's `perform`, in Active Job and in Sidekiq. */
export const ENQUEUES = ["perform_later", "perform_now", "perform_async", "perform_in", "perform_at", "perform_inline"];

/** Haml and Slim call a helper by its name alone, and a record's method on a variable that is named after the model. */
export function ownerWordsInViews(owner: string, method: string): string[] {
  return owner.endsWith("Helper") || /[a-z]_[a-z]|\?$/.test(method) ? [method] : [owner, underscore(owner)];
}

/** The words by which Rails reaches a method or a controller without its name. */
export function railsSpellings(name: string): string[] {
  if (name === "perform") return ENQUEUES;
  if (/^(?:index|show|new|create|edit|update|destroy)$/.test(name)) return ["resources", "resource"];
  // A route names its controller as a path, or by a singular resource.
  const path = /^(\w+)Controller$/.exec(name)?.[1];
  if (path) return [underscore(path), underscore(path).replaceAll("_", "-"), singularize(underscore(path))];
  // A route's `get "sign-in"` runs `sign_in`.
  return [name.replace(/(?<=[a-z])_(?=[a-z])/g, "-")];
}
