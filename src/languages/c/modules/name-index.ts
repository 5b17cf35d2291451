import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { MADE_BY_MACRO, PROTOTYPE } from "../extract/file.js";
import { isHeader } from "./includes.js";

/** What a file's top level does with a name. `local` is a definition that only the file and its includers see. */
export type Role = "external" | "local" | "type" | "alias" | "prototype" | "handed to a macro";

export interface Site {
  path: string;
  role: Role;
}

// Each name costs a search of every file. Past this many, parsing them all is cheaper.
const SEARCHES_BEFORE_INDEX = 1500;

const MAX_PREFIX = 200;

/** What may stand before a name that an indented line declares. */
const TYPE_PREFIX = /^\s+(?!(?:return|else|case|goto)\b)\w[\w\s*]*$/;

/** Finds where a name is defined and declared, and parses only the files whose text suggests it. */
export class NameIndex {
  private readonly sites = new Map<string, Site[]>();
  private readonly roles = new Map<string, Map<string, Set<Role>>>();
  private everything: Map<string, string[]> | undefined;

  constructor(private readonly project: Project) {}

  sitesOf(name: string): readonly Site[] {
    return remember(this.sites, name, () =>
      this.filesNaming(name)
        .filter((path) => isHeader(path) || mayDeclare(this.project.text(path), name))
        .flatMap((path) => [...this.rolesIn(path, name)].map((role) => ({ path, role }))),
    );
  }

  rolesIn(path: string, name: string): ReadonlySet<Role> {
    return this.rolesByName(path).get(name) ?? new Set();
  }

  private filesNaming(name: string): readonly string[] {
    const { project } = this;
    if (this.sites.size < SEARCHES_BEFORE_INDEX) return project.sources.filter((path) => project.mentions(path, name));
    if (!this.everything) {
      const index = new Map<string, string[]>();
      for (const path of project.sources) {
        for (const declared of this.rolesByName(path).keys()) remember(index, declared, () => []).push(path);
      }
      this.everything = index;
    }
    return this.everything.get(name) ?? [];
  }

  private rolesByName(path: string): Map<string, Set<Role>> {
    return remember(this.roles, path, () => {
      const roles = new Map<string, Set<Role>>();
      const add = (name: string, role: Role): void => void remember(roles, name, () => new Set()).add(role);
      const { definitions, bindings } = this.project.facts(path);
      for (const { name, kind, exported } of definitions) {
        add(name, kind === "type" ? "type" : exported && !isHeader(path) ? "external" : "local");
      }
      for (const { name, value } of bindings) {
        if (value === PROTOTYPE) add(name, "prototype");
        else add(name, value === MADE_BY_MACRO ? "handed to a macro" : value.op === "name" ? "type" : "alias");
      }
      return roles;
    });
  }
}

/** False when the name stands only in indented lines that declare nothing, as it does in most of its callers. */
function mayDeclare(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const before = text.slice(Math.max(0, at - MAX_PREFIX), at);
    const prefix = before.slice(before.lastIndexOf("\n") + 1);
    if (!/^\s/.test(prefix) || TYPE_PREFIX.test(prefix)) return true;
  }
  return false;
}
