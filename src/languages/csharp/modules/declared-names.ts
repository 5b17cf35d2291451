import { remember } from "../../../model/collections.js";
import type { Project } from "../../language.js";

export interface Declaration {
  path: string;
  namespace: string;
  /** How many type parameters it has. */
  arity: number;
}

// One pass over each file, for what may be declared where. A match in a comment only costs a parse.
const DECLARES = new RegExp(
  [
    String.raw`\bnamespace\s+(?<namespace>[^\s;{/]+)(?=\s*[;{/#])`,
    String.raw`\b(?:class|struct|interface|enum|record)(?=\s+(?<type>[^\s<(:;{,]+)\s*(?<generics><[^<>]{1,300}>)?)`,
    String.raw`\bdelegate(?=\s(?<delegate>[^;{}=/]{1,300}?\w\s*(?:<[^<>()]{1,300}>\s*)?)\()`,
    String.raw`\b(?<extension>this(?<=[(\]]\s*(?:ref\s+|in\s+)?this)(?=\s+[\w(])|extension(?=\s*[(<]))`,
    String.raw`\b(?<global>global\s+using)\b`,
  ].join("|"),
  "g",
);

const NAME_BEFORE_PARAMETERS = /([\p{L}\p{N}_]{1,200})\s*(<[^<>()]*>\s*)?$/u;

const LOOK_BACK = 400;

/** Which files may declare each type and extension method, found without parsing. */
export class DeclaredNames {
  readonly types = new Map<string, Declaration[]>();
  readonly extensionMethods = new Map<string, Declaration[]>();
  /** Files with `extension` blocks, whose methods look like any others. */
  readonly extensionBlocks: Declaration[] = [];
  readonly withGlobalUsings = new Set<string>();
  /** With every namespace around one. */
  readonly namespaces = new Set<string>([""]);

  constructor(project: Project) {
    for (const path of project.sources) this.scan(path, project.text(path));
  }

  private scan(path: string, text: string): void {
    const open: { column: number; name: string }[] = [];
    for (const { groups = {}, index } of text.matchAll(DECLARES)) {
      const place = { path, namespace: open.at(-1)?.name ?? "", arity: 0 };
      if (groups.namespace) this.enter(groups.namespace, text.slice(text.lastIndexOf("\n", index) + 1, index), open);
      else if (groups.type) add(this.types, groups.type, groups.generics, place);
      else if (groups.delegate) addNamedBy(this.types, groups.delegate, place);
      else if (groups.global) this.withGlobalUsings.add(path);
      else if (groups.extension?.startsWith("extension")) this.extensionBlocks.push(place);
      else {
        const before = text.slice(Math.max(0, index - LOOK_BACK), index).replace(/\[[^[\]]*\]/g, "");
        addNamedBy(this.extensionMethods, before.slice(0, Math.max(0, before.lastIndexOf("("))), place);
      }
    }
  }

  /** A namespace that starts further right than the last one is nested in it. */
  private enter(written: string, margin: string, open: { column: number; name: string }[]): void {
    if (/\/\/|\*|"/.test(margin)) return;
    while ((open.at(-1)?.column ?? -1) >= margin.length) open.pop();
    const outer = open.at(-1)?.name;
    const name = outer ? `${outer}.${written}` : written;
    open.push({ column: margin.length, name });
    const parts = name.split(".");
    for (let length = 1; length <= parts.length; length++) this.namespaces.add(parts.slice(0, length).join("."));
  }
}

function addNamedBy(index: Map<string, Declaration[]>, header: string, place: Declaration): void {
  const [, name, generics] = NAME_BEFORE_PARAMETERS.exec(header) ?? [];
  if (name) add(index, name, generics, place);
}

function add(index: Map<string, Declaration[]>, name: string, generics: string | undefined, place: Declaration): void {
  remember(index, name, () => []).push({ ...place, arity: generics?.split(",").length ?? 0 });
}
