import type { Expr } from "../../expression.js";
import type { PythonFile } from "../extract/file.js";
import { BUILTINS } from "../standard-library.js";
import { Locals } from "./locals.js";

export interface PythonClass {
  /** Undefined for a class inside a function, which is no definition. */
  index: number | undefined;
  /** One of its instances. */
  instance: Expr;
  /** What `super()` gives. */
  inherited: Expr;
  isEnum: boolean;
  typeParameters: ReadonlySet<string>;
  /** Its members: their definitions, or in a local class their values. */
  members: Map<string, Expr>;
  /** What its methods assign to each attribute, or undefined when the attribute's type is declared. */
  attributes: Map<string, Expr[] | undefined>;
}

/** An `inline` scope is a lambda or a comprehension, which is read where it stands. */
type Kind = "module" | "class" | "function" | "inline";

export class Scope {
  readonly locals = new Locals();
  /** The annotated types of locals, which outlast an assignment that says less. */
  readonly declared = new Map<string, Expr>();
  /** Names under `global` or `nonlocal`. */
  readonly borrowed = new Map<string, "global" | "nonlocal">();
  readonly typeParameters = new Map<string, Expr>();
  readonly returns: Expr[] = [];
  readonly yields: Expr[] = [];

  private constructor(
    readonly file: PythonFile,
    readonly kind: Kind,
    readonly outer: Scope | undefined,
    /** The innermost class around it. */
    readonly owner: PythonClass | undefined,
  ) {}

  static ofModule(file: PythonFile): Scope {
    return new Scope(file, "module", undefined, undefined);
  }

  /** Whether a `def` or `class` here is a definition, not a local. */
  get holdsDefinitions(): boolean {
    return this.kind === "module" || (this.kind === "class" && this.owner?.index !== undefined);
  }

  inner(kind: Exclude<Kind, "module">, owner = this.owner): Scope {
    return new Scope(this.file, kind, this, owner);
  }

  /** Undefined for a name of the module. A class's names are hidden from the functions in it. */
  find(name: string): Expr | undefined {
    let isClosure = false;
    for (let scope: Scope | undefined = this; scope; scope = scope.outer) {
      if (scope.borrowed.get(name) === "global") return undefined;
      if (!isClosure) {
        const value = scope.locals.now(name);
        if (value) return value;
      } else if (scope.kind !== "class") {
        const value = scope.locals.ever(name);
        if (value) return value;
      }
      isClosure ||= scope.kind === "function";
    }
    return undefined;
  }

  isBuiltin(name: string): boolean {
    return BUILTINS.has(name) && !this.file.globals.has(name) && !this.find(name);
  }

  typeParameter(name: string): Expr | undefined {
    return this.typeParameters.get(name) ?? (this.outer?.typeParameter(name) || this.file.typeVariables.get(name));
  }
}
