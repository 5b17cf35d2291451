import type { BreakRules } from "../break-rules.js";
import { preprocessorGuard } from "../toolkit/guards.js";

const PLATFORM = ["System", "Microsoft.AspNetCore", "Microsoft.Extensions", "Microsoft.CodeAnalysis"];

export const BREAK_RULES: BreakRules = {
  guardOf: preprocessorGuard,
  suppliers: [
    {
      files: /\.(?:csproj|props|targets)$/,
      line: /<(?:\w*Reference|Compile|Using|Protobuf|Import|Generator|ImplicitUsings)\b/,
      supplies: "name",
    },
    { files: /\.cs$/, line: /^global using\b/, supplies: "name" },
    { inUser: true, line: /^\s*using (?:static )?[\w.]+;/, supplies: "name" },
    { inUser: true, line: /^\s*using (?!System[.;])[\w.]+;/, supplies: "member" },
  ],
  isLibraryNamespace(namespace, manifests) {
    const packages = [...manifests.matchAll(/<PackageReference Include="([^"]+)"/g)].map(([, name]) => name);
    return [...PLATFORM, ...packages].some((name) => `${namespace}.`.startsWith(`${name}.`));
  },
  closed: {
    bareCalls: (text) => !/\busing static\b/.test(text),
    // A library's extension method can be called on any value.
    instances: (text) => !/^\s*using (?!System[.;])[\w.]+;/m.test(text),
  },
  demands: "declared",
  // Only the first base can be a class, and the names of interfaces start with `I`.
  superclassMark: /:\s*(?!I[A-Z])\w/,
  overrideWord: "override",
  overrideMark: /\boverride\s/,
};
