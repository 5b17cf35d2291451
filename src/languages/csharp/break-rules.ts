import type { BreakRules } from "../break-rules.js";
import { preprocessorGuard } from "../toolkit/guards.js";

export const BREAK_RULES: BreakRules = {
  guardOf: preprocessorGuard,
  suppliers: [
    {
      files: /\.(?:csproj|props|targets)$/,
      line: /<(?:\w*Reference|Compile|Using|Protobuf|Import|Generator|ImplicitUsings)\b/,
      supplies: "name",
    },
    { files: /\.cs$/, line: /^global using\b/, supplies: "name" },
    { line: /^\s*using (?:static )?[\w.]+;/, supplies: "name" },
  ],
  platformNamespace: /^(?:System|Microsoft)(?:\.|$)/,
  closed: {
    bareCalls: (text) => !/\busing static\b/.test(text),
    // A library's extension method can be called on any value.
    instances: (text) => !/^\s*using (?!System[.;])[\w.]+;/m.test(text),
  },
  demands: "declared",
  overrideWord: "override",
  overrideMark: /\boverride\s/,
};
