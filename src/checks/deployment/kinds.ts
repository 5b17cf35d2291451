import type { Snapshot } from "../../git/snapshot.js";
import { folderOf, foldersAbove } from "../../languages/toolkit/folders.js";

/** `yaml` is a Kubernetes manifest if its text says so. */
export type DeploymentKind =
  "workflow" | "terraform" | "dockerfile" | "code-owners" | "helm-values" | "helm-template" | "yaml";

const BY_PATH: readonly [DeploymentKind, RegExp][] = [
  ["workflow", /^\.github\/workflows\/[^/]+\.ya?ml$/],
  ["code-owners", /^(?:\.github\/|docs\/)?CODEOWNERS$/],
  ["terraform", /\.(?:tf|tfvars|tofu)$|(?:^|\/)terragrunt\.hcl$/],
  ["dockerfile", /(?:^|[/.])(?:docker|container)file(?:\.(?!md$|dockerignore$|[cm]?[jt]s$|go$|py$|rb$|rs$)[\w.-]+)?$/i],
];

// What runs on a developer's machine, or only shows how it is done, is not deployed.
const NOT_DEPLOYED = /(?:^|\/)(?:\.devcontainer|examples?|samples?)\/|file\.(?:dev|development|local|test)$/i;

const YAML = /\.ya?ml$/;

/** By the path alone. */
export function namedKindOf(path: string): DeploymentKind | undefined {
  return BY_PATH.find(([, pattern]) => pattern.test(path))?.[0];
}

export function deploymentKindOf(path: string, { files }: Snapshot): DeploymentKind | undefined {
  if (NOT_DEPLOYED.test(path)) return undefined;
  const named = namedKindOf(path);
  if (named || !(YAML.test(path) || path.endsWith(".tpl"))) return named;
  const chart = foldersAbove(folderOf(path)).find((folder) =>
    files.has(folder ? `${folder}/Chart.yaml` : "Chart.yaml"),
  );
  if (chart !== undefined && /(?:^|\/)templates\//.test(path.slice(chart.length))) return "helm-template";
  if (chart === folderOf(path) && YAML.test(path) && !/(?:^|\/)\./.test(path)) return "helm-values";
  return YAML.test(path) ? "yaml" : undefined;
}

/** Cheap enough to ask before any parser is loaded. */
export function looksLikeManifest(text: string): boolean {
  return /^["']?apiVersion["']?:/m.test(text) && /^["']?kind["']?:/m.test(text);
}
