import type { ControlFlow } from "./control-flow.js";
import type { Arguments, Expr } from "./expression.js";
import type { Structure } from "./meaning.js";
import type { ControllerTraits, PathText, RoutingFact, ViewTraits } from "./routing.js";

/** What one file says, as a pure function of its text. Offsets count UTF-16 code units. */
export interface Facts {
  /** A parent comes before its children. */
  definitions: Definition[];
  /** In no particular order, and only those read so far when there is a `readMentioning`. */
  references: Reference[];
  /** For an extractor that leaves parts for later: adds the references of every part that holds the word, or of all for "". */
  readMentioning?: ((word: string) => void) | undefined;
  bindings: Binding[];
  /** Searched in order, after the definitions and bindings. */
  wildcards: Wildcard[];
  /** The names that it lists as its interface, where others can still be imported one by one: `__all__`. */
  advertised?: string[] | undefined;
  /** The text, if any, by which it tells the family's other languages what to call its top level. */
  foreignName?: string | undefined;
  /** The file may export names that the extractor cannot see, so none is ever certainly missing. */
  open?: boolean | undefined;
  /** In order. Those in parts left for later are there only when tokens were asked for. */
  comments?: Span[] | undefined;
  /** Its routes, routers, mounts and middleware. */
  routing?: RoutingFact[] | undefined;
  /** Ranges that the parser had to skip. References in them may be lost. */
  unparsed?: Span[] | undefined;
  /** Present when asked for. */
  tokens?: Token[] | undefined;
  /** Present with the tokens. */
  structure?: Structure | undefined;
  /** May be present when asked for. */
  controlFlow?: ControlFlow | undefined;
}

export function emptyFacts(): Facts {
  return { definitions: [], references: [], bindings: [], wildcards: [] };
}

export interface Span {
  start: number;
  end: number;
}

/**
 * The first seven are symbols; no extractor emits the `module`, which every file has. A `field` only carries a type, a `namespace` only holds names, and an
 * `extension` (Rust's `impl`) only adds its children and bases to the type that it `extends`.
 */
export type DefinitionKind =
  "function" | "method" | "class" | "type" | "variable" | "route" | "module" | "field" | "namespace" | "extension";

/**
 * Its span covers modifiers, decorators and `export`, but not the comment above. Spans nest or are
 * disjoint; a token or reference belongs to the innermost symbol around it. Closures and local
 * classes are no definitions.
 */
export interface Definition extends Span {
  /** For a route, `GET /search`. For an extension, the name of the type. */
  name: string;
  kind: DefinitionKind;
  /** The definition that it is a member of. A route has none, wherever it stands. */
  parent?: number | undefined;
  /** Qualifies the name when there is no `parent`, as the receiver of a Go method does. */
  owner?: string | undefined;
  /** Tells apart definitions of one name: `(int,String)`, `(get)`. It joins the id only when needed. */
  variant?: string | undefined;
  /** Where the body starts. What comes before is the signature. */
  bodyStart?: number | undefined;
  /** For a top-level definition: other files can reach it by this name. */
  exported?: boolean | undefined;
  /** Its own file does not see it by this name, which is only that of an export: `exports.parse = …`. */
  exportOnly?: boolean | undefined;
  /** Not part of a published package's interface, even when exported. */
  internal?: boolean | undefined;
  /** A private member, which no other file can name. */
  confined?: boolean | undefined;
  /** The dotted namespace that it is declared in, for languages in which one file may hold several. */
  namespace?: string | undefined;
  /** What a variable or field holds, a getter gives or a type alias stands for; what an extension method extends. */
  value?: Expr | undefined;
  /** What a function or property extends that is found by its bare name, through a member's `extension`. */
  receiver?: Expr | undefined;
  /** All the names that the family's other languages know it by, if not just its own: `getTotal` for `total`. */
  foreignNames?: string[] | undefined;
  /** The member of an object or a companion that the family's other languages cannot reach through the class's name. */
  needsInstance?: boolean | undefined;
  /** It is used without its name, as an operator is. Its references bear it, in files that name its type or package. */
  unspoken?: boolean | undefined;
  /** The index of the definition whose members serve as this type's static ones. */
  companion?: number | undefined;
  /** What a string constant holds, for the paths of routes. */
  text?: PathText | undefined;
  view?: ViewTraits | undefined;
  controller?: ControllerTraits | undefined;
  signature?: Signature | undefined;
  typeParameters?: string[] | undefined;
  /** Values whose members it inherits, in lookup order: `instance(name("Base"))`. */
  bases?: Expr[] | undefined;
  /** Values whose members the class itself has, and not its instances, as Ruby's `extend` gives them. */
  staticBases?: Expr[] | undefined;
  /** The type, as a name, that this method, extension or partial class belongs to although it stands apart. */
  extends?: Expr | undefined;
  /** Runs when its class is called. */
  constructs?: boolean | undefined;
  /** Belongs to the class, not to its instances. */
  static?: boolean | undefined;
  /** A call that finds it never dispatches: it is private, not virtual, or a method of a Go struct. */
  final?: boolean | undefined;
  /** A method without a body, which implementations must supply. */
  abstract?: boolean | undefined;
  /** A member that users of the type may leave out. */
  optional?: boolean | undefined;
  /** An interface that every type with its methods implements, as in Go. */
  structural?: boolean | undefined;
  /** A type whose code may use any member of the classes that include it. */
  mixin?: boolean | undefined;
  /** A type that may have members which the extractor cannot see. */
  open?: boolean | undefined;
  /** Compiled on some platforms only. The platform may have its own, so no caller is sure to break without it. */
  conditional?: boolean | undefined;
  /** The messages that a framework calls this method with, as values of their types. */
  handles?: Expr[] | undefined;
  /** For a field: the method of this file that a framework runs when it is used, as `active` runs `scopeActive`. */
  runs?: number | undefined;
  /** Test code inside a source file. Its children are too. */
  test?: boolean | undefined;
}

export interface Signature {
  /** Without the receiver. */
  parameters: Parameter[];
  returns: Expr;
  /** Called on its class, it takes the receiver as a first argument: `Base.save(self)`. */
  explicitReceiver?: boolean | undefined;
  /** Keyword arguments reach it together, as one more positional argument. */
  gathersKeywords?: boolean | undefined;
  /** How many arguments a language without defaults may pass, not counting a receiver. */
  foreignCounts?: number[] | undefined;
  /** A call that does not fit these parameters certainly fails. */
  checked?: boolean | undefined;
}

export interface Parameter {
  name: string;
  value: Expr;
  optional?: boolean | undefined;
  /** Takes all remaining positional or keyword arguments. */
  rest?: "positional" | "keyword" | undefined;
  keywordOnly?: boolean | undefined;
  /** A `rest` parameter that can also be passed by its name. */
  nameable?: boolean | undefined;
}

/**
 * One use of a name. `a.b.c()` is three: `a` and `a.b` as references, and `a.b.c` as a call. Only a
 * `name`, `member`, `definition` or `module` expression can lead to a symbol; others need no reference.
 * Constructing is a call of the class, and so is `super(...)` of the base.
 */
export interface Reference {
  /** An `import` makes no edge; it is there so that a broken one can be reported. */
  kind: "call" | "reference" | "inherit" | "type" | "import";
  target: Expr;
  /** Where the last name stands. */
  offset: number;
  /** Absent for a call whose arguments the text does not show, such as JSX or a decorator. */
  arguments?: Arguments | undefined;
  /** It is looked up as a call, but the text has a sign. A sign may mean something else, so it never certainly fails. */
  implied?: boolean | undefined;
  /** For a call that imports every file that matches: one export of each, or all of them. */
  loads?: { patterns: string[]; exported: string | undefined } | undefined;
}

/** An import or an export of one name. */
export interface Binding {
  name: string;
  value: Expr;
  offset: number;
  /** `inside`: a plain import. `outside`: `export { a as b }`. `both`: an import that other files can import in turn. */
  visible: "inside" | "outside" | "both";
  /** The namespace definition that it stands in. */
  within?: number | undefined;
}

/** Brings in every member of a module or type: `export *`, `using`, `#include`, the file's own package. */
export type Wildcard = Omit<Binding, "name">;

/**
 * The syntax tree, flattened. Two symbols are the same when their tokens are, so comments, docstrings,
 * layout, quote style, bindings and the `export` keyword leave none, and nesting leaves markers. An
 * identifier is exactly its name, and no other token may look like one.
 */
export interface Token {
  text: string;
  offset: number;
  /** For a local whose name nothing can see: the offset of its declaration. */
  local?: number | undefined;
}
