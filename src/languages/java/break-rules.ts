import type { BreakRules } from "../break-rules.js";

// Any of these can write classes into a package of the repository.
const GENERATES_CLASSES =
  /generat|processor|\bk?apt\b|protobuf|antlr|javacc|avro|jaxb|mapstruct|dagger|immutables|auto-?value|android|modelgen|templating/i;

export const BREAK_RULES: BreakRules = {
  suppliers: [
    {
      files: /(?:^|\/)pom\.xml$|\.gradle(?:\.kts)?$|(?:^|\/)BUILD(?:\.bazel)?$/,
      line: /<artifactId>|<source>|\b(?:\w*[iI]mplementation|api|compile\w*|\w+Processor|id|srcDirs?)\b|"@\w+\/\//,
      supplies: "name",
    },
    { files: /\.jar$/, supplies: "name" },
    { inUser: true, line: /^import .*\*;/, supplies: "name" },
    {
      files: /\.java$/,
      line: /^import (?:org\.mapstruct|dagger|com\.google\.auto|org\.immutables)\./,
      supplies: "file",
    },
  ],
  isLibraryNamespace: (namespace) => /^(?:java|javax|jakarta|sun|android)\./.test(namespace),
  closed: {
    imports: (manifests) => !GENERATES_CLASSES.test(manifests),
    bareCalls: (text, name) => /^\p{Ll}/u.test(name) && !/^import static .*\*;/m.test(text),
    instances: () => true,
  },
  demands: "declared",
  superclassMark: /\bextends\b/,
  overrideWord: "Override",
  // The JDK's interfaces that demand these are not kept among a class's bases.
  overrideMark: /@Override\b(?![\s\S]*\b(?:close|run|compareTo|(?:read|write)External)\()/,
};
