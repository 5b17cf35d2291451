import type * as t from "@babel/types";
import { remember } from "../../../model/collections.js";
import { type Arguments, type Expr, name, UNKNOWN } from "../../expression.js";
import type { Definition, Facts, Reference } from "../../facts.js";
import { emptyFacts } from "../../facts.js";
import { RouterCalls } from "../routes/router-calls.js";
import { wrapperOf } from "../syntax/nodes.js";
import type { ParsedFile } from "../syntax/parse.js";
import { JsDoc } from "../values/jsdoc.js";
import { Locals } from "../values/locals.js";
import { Narrowing } from "../values/narrowing.js";
import { Types } from "../values/types.js";
import { Bodies } from "./bodies.js";
import { Calls } from "./calls.js";
import { Classes } from "./classes.js";
import { CommonJs } from "./commonjs.js";
import { Declarations } from "./declarations.js";
import { Expressions } from "./expressions.js";
import { Functions } from "./functions.js";
import { Linkage } from "./linkage.js";
import { readMarkup } from "./markup.js";
import { Objects } from "./objects.js";
import { type Place, topPlace } from "./place.js";
import { Statements } from "./statements.js";

/** Gathers one file's facts in one walk. Each part reads one kind of syntax, and reaches the others through here. */
export class Extractor {
  readonly facts: Facts = emptyFacts();
  readonly linkage: Linkage = new Linkage(this);
  readonly commonJs: CommonJs = new CommonJs(this);
  readonly declarations: Declarations = new Declarations(this);
  readonly classes: Classes = new Classes(this);
  readonly objects: Objects = new Objects(this);
  readonly functions: Functions = new Functions(this);
  readonly statements: Statements = new Statements(this);
  readonly locals: Locals = new Locals(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly narrowing: Narrowing = new Narrowing(this);
  readonly calls: Calls = new Calls(this);
  readonly types: Types = new Types(this);
  readonly routes: RouterCalls = new RouterCalls(this);
  readonly jsDoc: JsDoc;
  readonly bodies: Bodies;
  private readonly names = new Map<string, Expr>();

  constructor(readonly file: ParsedFile) {
    this.jsDoc = new JsDoc(this);
    this.bodies = new Bodies(this);
  }

  run(): Facts {
    const place = topPlace();
    this.jsDoc.declareTypes(place);
    this.declarations.readAll(this.unwrapped(place), place);
    this.bodies.finish();
    this.declarations.finish();
    this.commonJs.finish();
    this.routes.finish();
    if (this.file.markup.length > 0) readMarkup(this);
    return this.facts;
  }

  define(definition: Definition): number {
    return this.facts.definitions.push(definition) - 1;
  }

  definitionAt(index: number): Definition {
    return this.facts.definitions[index] as Definition;
  }

  refer(kind: Reference["kind"], target: Expr, offset: number, args?: Arguments): Expr {
    this.facts.references.push({ kind, target, offset, arguments: args });
    return target;
  }

  /** One object for each name, since the resolver remembers its answers by identity. */
  name(text: string, { namespace }: Pick<Place, "namespace">): Expr {
    const key = namespace === undefined ? text : `${text} ${namespace}`;
    return remember(this.names, key, () => name(text, namespace));
  }

  decorate(decorators: readonly t.Decorator[] | null | undefined, place: Place): void {
    if (decorators) for (const { expression } of decorators) this.calls.decorator(expression, place);
  }

  /** A file that is one function called on the spot has that function's body as its top level. */
  private unwrapped(place: Place): readonly t.Statement[] {
    const { body } = this.file.program;
    const [only, ...others] = body.filter(({ type }) => type !== "EmptyStatement");
    const wrapper = only?.type === "ExpressionStatement" && others.length === 0 && wrapperOf(only.expression);
    if (!wrapper) return body;
    for (const argument of wrapper.arguments) this.expressions.read(argument, place);
    for (const local of wrapper.locals) place.scope.declare(local, UNKNOWN);
    return wrapper.body;
  }
}
