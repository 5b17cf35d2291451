import type { Framework } from "../../routing.js";

// net/http, gin, chi, echo and gorilla/mux register routes in nearly the same way, so `routes/` reads them all.

/** The router behind `http.HandleFunc`, and what a server is handed. */
export const DEFAULT_MUX = "net/http's default mux";
export const SERVER = "net/http";

/** In upper case for gin and echo, and capitalised for chi. */
export const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Get|Post|Put|Patch|Delete|Head|Options)$/;

/** Calls that make an application, and those that make a router which may be mounted on another. */
export const APPLICATION = /^(?:gin\.(?:New|Default)|echo\.New)$/;
export const ROUTER = /^(?:http\.NewServeMux|(?:chi|mux)\.New(?:Router|Mux)|httprouter\.New)$/;

export const ROUTER_TYPE = /^(?:ServeMux|Mux|I?Router|IRoutes|RouterGroup|Engine|Echo|Group)$/;

/** What a field or a package's variable that holds one is usually called. */
export const ROUTER_NAME = /(?:router|mux|engine|echo|group)$/i;

/** Calls that only give a handler another type. */
export const CONVERSION = /^(?:http\.Handler(?:Func)?|(?:gin|echo)\.(?:HandlerFunc|Wrap\w+))$/;

export const HANDLER_TYPE = /Handler(?:Func)?$|^Handle$|^FileServer/;
export const HANDLER_TAKES = /(?:Request|ResponseWriter|Context|Ctx)$/;

export const SERVES = /^http\.(?:ListenAndServe|Serve)(?:TLS)?$/;

const DECLARES =
  /\.\s*(?:Handle(?:Func)?|Mount|Method(?:Func)?|Methods|PathPrefix|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any)\(|\.\s*(?:Get|Post|Put|Patch|Delete|Head|Options|Path)\(\s*["`]\/|\b(?:chi\.|echo\.(?:Echo|Group|New)\b|gin\.(?:Engine|RouterGroup)\b)|\(http\.Method\w+,\s*"\//;

const WIRES =
  /\.\s*(?:Use|Pre|Route|Group|Mount|Handle|PathPrefix|StripPrefix|NewServeMux|NewRouter|NewMux|ListenAndServe(?:TLS)?)\(|\bhttp\.Serve(?:r\b|\()|\b(?:gin|echo)\.(?:New|Default)\(/;

/** Matches every file in which `routes/` may find something. */
export const ROUTER_CODE = new RegExp(String.raw`${DECLARES.source}|${WIRES.source}|\.Handler(?:Func)?\b`);

export const routers: Framework = {
  name: "net/http",
  packages: ["http", "gin", "chi", "echo", "gorilla"],
  declares: DECLARES,
  wires: WIRES,
  middlewareMethods: ["ServeHTTP"],
};
