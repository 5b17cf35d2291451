import type { Draft, Rule } from "../check.js";

export const RULES = {
  "route-still-used": {
    level: "high",
    title: "a route that is still requested goes away",
    description: "A route is removed or changes its method or path, and a client in the repository still asks for it.",
  },
  "schema-break": {
    level: "high",
    title: "an API change breaks its clients",
    description:
      "Protobuf, GraphQL or OpenAPI: something is removed, renumbered or retyped, a request gets stricter or a response looser.",
  },
  "route-removed": {
    level: "medium",
    title: "a route goes away",
    description: "A route is removed or changes its method or path, and no client is certain to ask for it.",
  },
  "schema-may-break": {
    level: "medium",
    title: "an API change may break its clients",
    description: "A schema change that breaks only some clients, such as a protobuf field's new name.",
  },
  retired: {
    level: "medium",
    title: "a retired part of an API is removed",
    description: "What was marked deprecated, or a protobuf field that is now reserved, is removed.",
  },
  "field-changed": {
    level: "medium",
    title: "what a route takes or returns changes",
    description: "A serialised field of a type that a route takes or returns is removed, renamed or newly required.",
  },
  "setting-removed": {
    level: "medium",
    title: "a setting is removed",
    description: "A setting or environment variable is no longer read.",
  },
  "setting-required": {
    level: "medium",
    title: "a setting is newly required",
    description: "A setting or environment variable must now be given.",
  },
  unreadable: {
    level: "medium",
    title: "an API contract cannot be read",
    description: "A changed schema or settings file cannot be parsed, or a changed `$ref` cannot be followed.",
  },
  added: { level: "low", title: "the API grows", description: "Routes, operations or fields are added." },
} as const satisfies Record<string, Rule>;

export type ContractDraft = Draft<keyof typeof RULES>;
