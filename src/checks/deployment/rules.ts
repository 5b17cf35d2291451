import type { Draft, Rule } from "../check.js";

export const RULES = {
  "write-all": {
    level: "high",
    title: "a workflow gains every permission",
    description: "A workflow or job gains `permissions: write-all`.",
  },
  "pull-request-target": {
    level: "high",
    title: "a workflow runs for forks with secrets",
    description: "A workflow gains the trigger `pull_request_target`.",
  },
  "faultline-removed": {
    level: "high",
    title: "Faultline no longer runs",
    description: "The workflow that runs Faultline, or the one that starts it, is removed or disabled.",
  },
  "data-removed": {
    level: "high",
    title: "a resource that holds data is destroyed",
    description:
      "Terraform removes or renames a database, bucket, disk, queue or key without a `moved` or `removed` block.",
  },
  "protection-off": {
    level: "high",
    title: "protection against deletion is turned off",
    description: "A Terraform resource loses `prevent_destroy` or deletion protection, or gains `force_destroy`.",
  },
  "more-access": {
    level: "medium",
    title: "a workflow gains access",
    description: "A workflow gains a write permission or a secret, or loses its `permissions`.",
  },
  "release-edited": {
    level: "medium",
    title: "a deploying workflow changes",
    description: "A job that deploys, publishes or runs Faultline is edited, beyond the versions of its actions.",
  },
  infrastructure: {
    level: "medium",
    title: "the deployment changes",
    description: "Terraform, Kubernetes, Helm or a Dockerfile changes in more than comments and layout.",
  },
  "code-owners": { level: "medium", title: "code owners change", description: "A rule in CODEOWNERS changes." },
  unreadable: {
    level: "medium",
    title: "a deployment file cannot be read",
    description: "One of these files cannot be parsed.",
  },
  "faultline-added": {
    level: "low",
    title: "Faultline is set up",
    description: "A new workflow runs Faultline alone, with no more access than it needs.",
  },
  "image-patch": {
    level: "low",
    title: "a base image is updated",
    description: "Only the digest or patch version of a Dockerfile's base image changes.",
  },
} as const satisfies Record<string, Rule>;

export type DeploymentDraft = Draft<keyof typeof RULES>;
