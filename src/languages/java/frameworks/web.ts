import { sortedUnique } from "../../../model/collections.js";
import type { Facts } from "../../facts.js";
import type { Project } from "../../modules.js";
import type { Framework } from "../../routing.js";
import { FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { membersOf } from "../extract/modifiers.js";
import { fieldsOf, pathOf } from "./annotations.js";
import { ConfigurationMethod } from "./configuration.js";
import { JAKARTA, readController, SPRING } from "./controllers.js";
import { readFilterClass, readRegistrations } from "./filters.js";
import { readAccessRules } from "./spring-security.js";

const TYPE = /^(?:class|interface|enum|record)_declaration$/;

/** Matches a file whose methods may register filters or access rules. */
export const CONFIGURES = /\b(?:InterceptorRegistry|FilterRegistrationBean|(?:Server)?HttpSecurity)\b/;

const WIRES = new RegExp(
  `${CONFIGURES.source}|\\b(?:ApplicationPath|(?:Http|Web|OncePerRequest|ContainerRequest|ContainerResponse)Filter|GenericFilterBean|FilterChain)\\b`,
);

export const WEB_FRAMEWORKS: readonly Framework[] = [
  {
    name: SPRING,
    packages: ["springframework", "RestController", "RequestMapping", "GetMapping", "PostMapping"],
    declares: /(?:Get|Post|Put|Patch|Delete|Request)Mapping\b/,
    wires: WIRES,
    middlewareMethods: [
      "doFilter",
      "doFilterInternal",
      "shouldNotFilter",
      "preHandle",
      "postHandle",
      "afterCompletion",
    ],
  },
  {
    name: JAKARTA,
    packages: ["jakarta", "javax", "GET", "POST"],
    declares: /@(?:[\w.]+\.)?(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/,
    wires: WIRES,
    middlewareMethods: ["filter"],
  },
];

/** Adds a file's routes, what runs around them, and the constants that their paths may hold. */
export function readRouting(root: SyntaxNode, facts: Facts): void {
  const reading = new FileReading(facts);
  const configures = CONFIGURES.test(root.text);
  const readType = (type: SyntaxNode): void => {
    const index = TYPE.test(type.type) ? reading.declaredBy(type.field("name")) : undefined;
    if (index === undefined) return;
    readConstants(type, reading);
    readController(type, index, reading);
    readFilterClass(type, index, reading);
    for (const member of membersOf(type)) {
      if (configures && member.type === "method_declaration") {
        const method = new ConfigurationMethod(member, type, reading);
        readRegistrations(method);
        readAccessRules(method);
      } else readType(member);
    }
  };
  for (const type of root.namedChildren) readType(type);
}

function readConstants(type: SyntaxNode, reading: FileReading): void {
  for (const declarator of fieldsOf(type).values()) {
    const value = declarator.parent?.field("type")?.text === "String" ? declarator.field("value") : undefined;
    if (value) reading.describe(reading.declaredBy(declarator.field("name")), { text: pathOf(value, reading) });
  }
}

/** The modules that hold a Spring Boot application, each with its final slash. */
export function applicationFolders(project: Project): string[] {
  const mains = project.sources.filter(
    (path) => !project.isTest(path) && project.mentions(path, "SpringBootApplication"),
  );
  return sortedUnique(mains.map((path) => /^(.*?\/)??src\//.exec(path)?.[1] ?? ""));
}
