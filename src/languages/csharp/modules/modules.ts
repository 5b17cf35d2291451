import { remember, sortedUnique } from "../../../model/collections.js";
import type { Expr } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { DefinitionSite, Module, Modules, ModuleTarget, Offer, Project } from "../../modules.js";
import type { Declared } from "../../toolkit/modules/declaration-index.js";
import { DeclarationIndex, filesOf, nearestOf } from "../../toolkit/modules/declaration-index.js";
import { inNamespace } from "../../toolkit/modules/namespaces.js";
import { razorOffers } from "../frameworks/razor.js";
import { EXTENSION_BLOCK, extensionKey, GLOBAL_USING } from "./declared-names.js";
import { Projects } from "./projects.js";
import { ANY_NAMESPACE, GLOBAL_USINGS, namespaceIn } from "./specifiers.js";

const GLOBAL_NAMESPACE_USING = /\bglobal\s+using\s+(?:global::)?([\w.]+)\s*;/g;

const GLOBAL_ALIAS_OR_STATIC = /\bglobal\s+using\s+(?:static\s|\w+\s*=)/;

/** Every project is taken to see every other. Where several declare a type of one name, the nearest wins. */
export class CSharpModules implements Modules {
  private index: DeclarationIndex | undefined;
  private readonly projects: Projects;
  private readonly modules = new Map<string, Module>();
  private readonly globalUsings = new Map<string, { namespaces: Set<string>; files: string[] }>();
  private readonly visible = new Map<string, Set<string>>();

  constructor(private readonly project: Project) {
    this.projects = new Projects(project);
  }

  private get names(): DeclarationIndex {
    this.index ??= new DeclarationIndex(this.project, this.project.sources);
    return this.index;
  }

  resolve(specifier: string, from: string): ModuleTarget {
    const root = this.projects.rootOf(from);
    if (specifier === GLOBAL_USINGS) return this.globalModule(root);
    if (specifier === ANY_NAMESPACE)
      return { id: `${root}\0${specifier}`, files: (type) => this.filesDeclaring(type, () => true, root) };
    if (this.names.namespaces.has(namespaceIn(specifier))) return this.module(specifier, root);
    return specifier === "System" ? "prelude" : "outside";
  }

  /** The compiler makes this class out of top-level statements. */
  isAmbient(name: string): boolean {
    return name === "Program";
  }

  offers(): Offer[] {
    return razorOffers(this.project);
  }

  extenders(path: string, type: Definition): readonly string[] {
    if (!type.extends) return [];
    const root = this.projects.rootOf(path);
    return filesOf(this.names.named(type.name)).filter((other) => this.projects.rootOf(other) === root);
  }

  extensionMethods(from: string, name: string): readonly DefinitionSite[] {
    const inBlocks = this.names.named(EXTENSION_BLOCK).filter(({ path }) => this.project.mentions(path, name));
    const declared = [...this.names.named(extensionKey(name)), ...inBlocks];
    const inSight = declared.filter(({ namespace }) => this.namespacesSeenBy(from).has(namespace));
    return nearestOf(inSight, this.projects.rootOf(from), fileNameOf).flatMap((path) =>
      this.project
        .facts(path)
        .definitions.flatMap((method, index) =>
          method.name === name && method.signature?.explicitReceiver && (!method.confined || path === from)
            ? [{ path, index }]
            : [],
        ),
    );
  }

  applicationOf(path: string): string | undefined {
    return this.projects.applicationOf(path);
  }

  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const root = this.projects.rootOf(path);
    const name = this.projects.packageOf(root);
    if (!name || this.project.isTest(path)) return undefined;
    const own = this.project.facts(path).definitions.flatMap(({ namespace }) => namespace ?? []);
    // Of a file that is gone, only the project is known.
    const namespaces = own.length > 0 ? sortedUnique(own) : [...this.names.namespaces];
    return { name, entries: namespaces.map((namespace) => this.module(namespace, root)) };
  }

  /** A namespace as the project in `root` sees it. */
  private module(specifier: string, root: string): Module {
    const namespace = namespaceIn(specifier);
    const id = `${root}\0${specifier}`;
    return remember(this.modules, id, () => ({
      id,
      namespace,
      files: (type) => this.filesDeclaring(type, (other) => other === namespace, root),
      child: (part) => {
        const nested = inNamespace(namespace, part);
        return specifier === namespace && this.names.namespaces.has(nested) ? this.module(nested, root) : undefined;
      },
    }));
  }

  private globalModule(root: string): Module {
    const id = `${root}\0${GLOBAL_USINGS}`;
    const { namespaces, files } = this.globalUsingsOf(root);
    return remember(this.modules, id, () => ({
      id,
      files: (type) => [...this.filesDeclaring(type, (other) => namespaces.has(other), root), ...files],
    }));
  }

  private filesDeclaring(type: string, isWanted: (namespace: string) => boolean, root: string): string[] {
    const declared = this.names.named(type).filter(({ namespace }) => isWanted(namespace));
    return nearestOf(declared, root, ({ arity }) => arity);
  }

  /** The namespaces that a project imports into all its files, and the files with its other `global using`s. */
  private globalUsingsOf(root: string): { namespaces: Set<string>; files: string[] } {
    return remember(this.globalUsings, root, () => {
      const own = filesOf(this.names.named(GLOBAL_USING)).filter((path) => this.projects.rootOf(path) === root);
      const written = own.flatMap((path) => [...this.project.text(path).matchAll(GLOBAL_NAMESPACE_USING)]);
      return {
        namespaces: new Set([...this.projects.usingsOf(root), ...written.map(([, name]) => name as string)]),
        files: own.filter((path) => GLOBAL_ALIAS_OR_STATIC.test(this.project.text(path))),
      };
    });
  }

  private namespacesSeenBy(path: string): Set<string> {
    return remember(this.visible, path, () => {
      const own = this.project.facts(path).wildcards.flatMap(({ value }) => namespacesNamedBy(value));
      return new Set([...own, ...this.globalUsingsOf(this.projects.rootOf(path)).namespaces]);
    });
  }
}

function fileNameOf({ namespace, path }: Declared): string {
  return namespace + path.slice(path.lastIndexOf("/"));
}

/** For `using static`, the namespace of its class. */
function namespacesNamedBy(value: Expr, isTarget = true): string[] {
  if (value.op === "module") return [namespaceIn(value.specifier)];
  if (value.op === "first") return value.options.flatMap((option) => namespacesNamedBy(option, isTarget));
  if (value.op !== "member") return [];
  const outer = namespacesNamedBy(value.of, false);
  return isTarget ? outer : outer.map((namespace) => inNamespace(namespace, value.name));
}
