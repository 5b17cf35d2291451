import { posix } from "node:path";
import { DEFAULT_CONFIG_PATH } from "../config/settings.js";
import { didYouMean, UserError } from "../model/errors.js";

type Read = (name: string) => string;

/** What the action needs to report anything, its own failure included. */
export interface Identity {
  token: string;
  checkName: string;
  /** The name in lower case, which marks the comment. */
  instance: string;
  statusContext: string;
  labelPrefix: string;
}

export interface Inputs extends Identity {
  teamToken: string | undefined;
  soleMaintainer: boolean;
  configPath: string;
  /** Undefined for the whole repository. */
  workingDirectory: string | undefined;
  comment: "always" | "auto" | "never";
  labels: boolean;
  gate: boolean;
  requestReviewers: boolean;
  webhookUrl: string | undefined;
}

const DEFAULT_NAME = "Faultline";

// With `/adr-review-needed` after it, a name still fits GitHub's 50 characters for a label.
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._:/()-]{0,31}$/u;

export function readIdentity(read: Read): Identity {
  const token = read("github-token");
  if (!token) throw new UserError('The input "github-token" is empty. Leave it out to use the workflow\'s token.');
  const checkName = read("name") || DEFAULT_NAME;
  if (!NAME.test(checkName)) {
    throw invalid("name", checkName, "Use up to 32 letters, digits, spaces and . _ : / ( ) -");
  }
  const instance = checkName.toLowerCase();
  const labelPrefix = instance === DEFAULT_NAME.toLowerCase() ? "" : `${instance}/`;
  return { token, checkName, instance, statusContext: `${instance}/gate`, labelPrefix };
}

export function readInputs(read: Read): Inputs {
  const folder = repositoryPath(read, "working-directory", ".");
  return {
    ...readIdentity(read),
    teamToken: read("team-token") || undefined,
    soleMaintainer: choice(read, "sole-maintainer", ["false", "true"]) === "true",
    configPath: repositoryPath(read, "config", DEFAULT_CONFIG_PATH),
    workingDirectory: folder === "." ? undefined : folder,
    comment: choice(read, "comment", ["always", "auto", "never"]),
    labels: choice(read, "labels", ["true", "false"]) === "true",
    gate: choice(read, "gate", ["true", "false"]) === "true",
    requestReviewers: choice(read, "request-reviewers", ["false", "true"]) === "true",
    webhookUrl: read("webhook-url") || undefined,
  };
}

/** The first of `choices` is the default. */
function choice<const T extends string>(read: Read, name: string, choices: [T, ...T[]]): T {
  const value = read(name);
  const chosen = value === "" ? choices[0] : choices.find((option) => option === value.toLowerCase());
  if (chosen === undefined) throw invalid(name, value, `Use ${choices.join(" or ")}.${didYouMean(value, choices)}`);
  return chosen;
}

function repositoryPath(read: Read, name: string, fallback: string): string {
  const value = read(name) || fallback;
  const path = posix.normalize(value.replaceAll("\\", "/"));
  if (/^(?:\/|[a-z]:\/|\.\.(?:\/|$))/i.test(path))
    throw invalid(name, value, "Give a path from the repository's root.");
  return path.replace(/\/$/, "");
}

function invalid(name: string, value: string, remedy: string): UserError {
  return new UserError(`The input "${name}" cannot be "${value}". ${remedy}`);
}
