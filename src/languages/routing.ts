import type { Expr } from "./expression.js";
import type { Span } from "./facts.js";
import type { Project } from "./modules.js";

/** What one file says about routes. `graph/routes` joins the facts of all files. */
export type RoutingFact = RouteFact | RouterFact | MountFact | PrefixFact | UseFact;

/**
 * An expression for a router, or the name of a framework for the application that it keeps out of sight.
 * Expressions are told apart by identity, so a parameter that takes a router needs an object of its own.
 */
export type RouterRef = Expr | string;

/** Text to be joined without separators. A part that is no literal is looked up, or else shown as `<written>`. */
export type PathText = readonly (string | { written: string; value?: Expr | undefined })[];

/** Anything that runs around a handler: a function, decorator, annotation, attribute, dependency or filter. */
export interface MiddlewareFact extends Span {
  /** As written, without arguments: `passport.authenticate`. Empty for a function written in place. */
  name: string;
  /** As written, without the brackets. */
  arguments?: string | undefined;
  /** Itself, or the call that makes it. */
  value?: Expr | undefined;
  /** Whatever is added to this runs too, as a dependency's own dependencies do. */
  includes?: RouterRef | undefined;
  /** It is only a name for what it includes, which may be nothing. */
  alias?: boolean | undefined;
  /** It takes its namesakes off the route, wherever they were added. With `arguments`, only those that have the same. */
  cancels?: boolean | undefined;
}

/** A method of a class that a route names as a whole. */
export interface RouteMember {
  name: string;
  method: string;
  path?: string | undefined;
  /** Runs after that of the route. */
  middleware?: readonly MiddlewareFact[] | undefined;
}

/** What a handler, or a class of handlers, says about the routes that name it. A class passes it on to subclasses. */
export interface ViewTraits {
  /** It serves no others. */
  methods?: readonly string[] | undefined;
  /** The handlers that a library's base gives it. */
  inherited?: readonly string[] | undefined;
  /** For a method: the routes that it adds to those of its class. */
  actions?: RouteFact["members"];
  /** Takes the place of `pk` in the paths of its members. */
  lookup?: string | undefined;
  /** For a variable: the view that it holds. */
  standsFor?: Expr | undefined;
}

/** A class whose methods declare routes. Subclasses inherit those, and whatever of this they do not say themselves. */
export interface ControllerTraits {
  prefixes: readonly PathText[];
  /** Text to replace in its paths, by a lower-case key in square brackets. An empty one yields to a base's. */
  tokens?: Readonly<Record<string, PathText>> | undefined;
  /** Only its subclasses serve its routes. */
  abstract: boolean;
}

/** For `auth(show)` and `newHandler(store)`, which only types tell apart. */
export interface Readings {
  /** The first that is `certain`, or whose handler has a handler's type, counts. Failing that, the last does. */
  options: readonly (Pick<RouteFact, "handler" | "middleware"> & { certain: boolean; mounted: boolean })[];
  /** Matches the name of a type among a handler's parameters. */
  takes: RegExp;
  /** Matches the name of a handler's own type. */
  gives: RegExp;
}

export interface RouteFact {
  kind: "route";
  /** The index of its symbol: a definition of kind `route`. Without one, the handler stands for the route. */
  definition?: number | undefined;
  offset: number;
  router?: RouterRef | undefined;
  /** In upper case, or `ANY`. */
  methods: readonly string[];
  path: PathText;
  /** Left out for a function written in place. A route whose handler turns out to be a router is dropped. */
  handler?: Expr | undefined;
  /** Outermost first. */
  middleware?: readonly MiddlewareFact[] | undefined;
  /** When the handler is a class: a route for each of these members that it has, in place of `methods`. */
  members?: readonly RouteMember[] | undefined;
  /** The members of the class that have `actions` are routes too. */
  withActions?: boolean | undefined;
  /** In place of `handler` and `middleware`. */
  readings?: Readings | undefined;
  /** For a method of a class with `ControllerTraits`. */
  controller?: {
    /** Which of the class's own prefixes this symbol is for. */
    prefix: number;
    /** Takes the place of a prefix when no class gives one. */
    defaultPath?: string | undefined;
  };
  /** The path takes no prefix from the router that it is declared on. */
  absolute?: boolean | undefined;
  /** For an application whose paths hold versions: those that it is served at, if not the default. An empty one adds no segment. */
  versions?: readonly PathText[] | undefined;
  /** Its full name is written `users.list`, as that of a remote procedure is. */
  dotted?: boolean | undefined;
  /** Text to replace in the full path, by a lower-case key in square brackets: `[controller]`. */
  tokens?: Readonly<Record<string, string>> | undefined;
}

/** A router is made. A class of the project passes its prefix and middleware on to subclasses and instances. */
export interface RouterFact {
  kind: "router";
  /** The call that makes it, or `definition(index)` for a class. With a `parent`, also a field that it is stored in. */
  value: Expr;
  offset: number;
  prefix?: PathText | undefined;
  /** For a group: the router that it is made from. */
  parent?: RouterRef | undefined;
  /** The value is only another name for this router, as a variable of a declared type is. */
  standsFor?: RouterRef | undefined;
  /** It is the application, so paths that lead to it are whole. */
  root?: boolean | undefined;
  middleware?: readonly MiddlewareFact[] | undefined;
}

/** One router is hung under another. A child that turns out to be no router does no harm. */
export interface MountFact {
  kind: "mount";
  offset: number;
  router: RouterRef;
  /** A router, a call that returns one, or a function whose first parameter becomes one. */
  child: Expr;
  prefix?: PathText | undefined;
  /** The prefix takes the place of the child's own. */
  replacesPrefix?: boolean | undefined;
  middleware?: readonly MiddlewareFact[] | undefined;
}

/** A router that exists already is given a prefix, in place of its own. */
export interface PrefixFact {
  kind: "prefix";
  offset: number;
  router: RouterRef;
  prefix: PathText;
  /** Paths that do not get it, as patterns like those of `UseFact`. */
  except?: readonly PathText[] | undefined;
  /** Makes it the start of a segment that ends in each route's version, and comes after any other prefix. */
  defaultVersions?: readonly PathText[] | undefined;
}

/** Middleware is added. One that turns out to be a router is left out. */
export interface UseFact {
  kind: "use";
  offset: number;
  /** It may also be the `definition` of a handler or of its class, for decorators that stand apart from the route. */
  router: RouterRef;
  middleware: readonly MiddlewareFact[];
  /** Whether it wraps only what is added to the router later, or earlier. By default it wraps everything. */
  wraps?: "later" | "earlier" | undefined;
  /** Paths below the router. `*` or a parameter stands for one segment, `**` for any number, `a*` for a start. */
  only?: readonly PathText[] | undefined;
  except?: readonly PathText[] | undefined;
  methods?: readonly string[] | undefined;
  /** For a class: only the handlers of these names, or all but those. */
  handlers?: readonly string[] | undefined;
  exceptHandlers?: readonly string[] | undefined;
  /** It takes away the middleware of these names that was added before it, and adds none. */
  removes?: readonly string[] | undefined;
  /** For a handler or its class: of the facts that give one setting, only the nearest counts. */
  setting?: string | undefined;
  /** It counts only when no other fact gives its setting. */
  fallback?: boolean | undefined;
  /** Only routes that have middleware of all these names. */
  markedWith?: readonly string[] | undefined;
  /** A lower stage runs first, wherever each is added. By default 0. */
  stage?: number | undefined;
  /** Only routes that are declared below this folder, in files whose names match. */
  declaredIn?: { folder: string; name: RegExp } | undefined;
}

/** What a framework may make a route's name from. */
export interface NameableRoute {
  path: string;
  /** Those of the path that are not parameters. */
  fixedSegments: readonly string[];
  /** The name of its handler. */
  handler: string | undefined;
}

/** One way in which code asks for a route by its name. */
export interface RouteNameUse {
  /** Every file with such a use holds all of these. */
  words: string[];
  /** Matches the line. */
  pattern: RegExp;
  /** Matches a file that defines something else of that name, which a use may then mean. */
  namesake?: RegExp;
}

/** How a framework names a route, so that code can ask for it without its URL. */
export interface RouteNaming {
  /** Matches the paths of the files that declare its routes. */
  files: RegExp;
  /** A pattern for what stands before the name where it is declared. */
  declares: string;
  uses(name: string): RouteNameUse[];
  /** The names that it may give a route that states none. */
  byConvention(route: NameableRoute): string[];
}

/** Tells the shared code which files to read for one framework. */
export interface Framework {
  name: string;
  /** It is switched on when a manifest or a source file mentions one of these. */
  packages: readonly string[];
  /** Matches the text of every file that may declare a route. */
  declares?: RegExp;
  /** Matches the text of every file that may mount or group routers, or add middleware for the routes of another file. */
  wires?: RegExp;
  /** Matches the paths of files that bear on routes which name nothing in them, as `resources :users` names no action. */
  servesUnnamed?: RegExp;
  /** The methods that it calls on middleware which is a class. */
  middlewareMethods?: readonly string[];
  /** Matches the methods that it calls on a class-based view. */
  viewMethods?: RegExp;
  naming?: RouteNaming;
  /** For facts that follow from a file's place, or from other files. */
  conventions?: {
    /** Matches the path of every file that may have such facts. */
    paths: RegExp;
    /** Matches those of the paths that may have more than routes. */
    wiringPaths?: RegExp;
    /** Narrows both down, without parsing. It takes the place of `packages`. */
    claims?(path: string, project: Project): boolean;
    factsOf(path: string, project: Project): RoutingFact[];
  };
}
