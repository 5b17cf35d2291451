import type { Outline, OutlineCall } from "../../../languages/outline.js";
import { guessComments } from "../../../source/guessed-comments.js";
import type { SourceFile } from "../../../source/source-file.js";
import { literalOf, nodesOf } from "../outlines.js";
import { type Scope, Strings } from "./strings.js";
import { isForeign, parseUrl, type Url } from "./urls.js";

/** A place where code or markup asks for a URL. */
export interface Request {
  file: string;
  line: number;
  url: Url;
  /** Undefined when the code does not show it. */
  method: string | undefined;
  /** It goes through a client, which may put a base URL in front. */
  mayHaveBase: boolean;
}

const VERB =
  /^(?:http|api|use)?(get|post|put|patch|delete|del|head)(?:$|Async|JSON|Json|For[A-Z]|Form|String|FromJson|AsJson|Request|One)/i;
const ANY_VERB =
  /^(?:\$?o?fetch\w*|\w+Fetch|useSWR\w*|axios|ky|got|ajax|api\w*|\w*[rR]equest(?:WithContext|Message)?|exchange|urlopen|EventSource|WebSocket|sendBeacon)$/;
// A hook of the project's own may use any method.
const WRAPS_REQUEST = /^(?:uri|use\w*(?:Query|Mutation)|(?:call|send)(?:Api|Json)\w*)$/;
const PLAIN = /^(?:fetch|EventSource|WebSocket|sendBeacon)$/;
const NAVIGATES = /^(?:redirect|redirect_to|Redirect|RedirectResponse|HttpResponseRedirect|navigate|navigateTo|goto)$/;
const NO_CLIENT =
  /(?:^|\.)(?:app|server|mux|fastify|r|e|g|bp|group)$|(?:router|routes?|blueprint|cache|map|storage|cookies|headers|params|mock)$/i;
const METHOD = /^(?:(?:\w+\.)*(?:Method)?)(get|post|put|patch|delete|head)$/i;

const ATTRIBUTE =
  /\b(?:hx-(get|post|put|patch|delete)|(action)|href|src|to)=\{?(["'`])@?(\{\{.*?\}\}|(?!\3).){1,300}?\3/g;
const CALL = /\b(fetch|get|post|put|patch|delete)(?:\(|[ \t])\s{0,40}(["'`])((?:(?!\2).){1,300})\2/gi;

/** Code is read by its syntax. Markup, and code that no frontend outlines, is read by its text without comments. */
export function requestsIn(file: SourceFile): Request[] {
  const outline = file.templateOf ? undefined : file.source.outline();
  const text = withoutComments(file.source.text);
  const hasMarkup = !outline || /\.(?:[jt]sx|vue|svelte|astro)$/.test(file.path);
  return [...(outline ? callsIn(outline, file) : callsInText(text, file)), ...(hasMarkup ? linksIn(text, file) : [])];
}

function request(
  file: SourceFile,
  offset: number,
  text: string,
  method: string | undefined,
  mayHaveBase: boolean,
): Request[] {
  const url = parseUrl(text);
  if (!url) return [];
  const line = file.source.lineAt(offset);
  const verb = method?.toUpperCase().replace(/^DEL$/, "DELETE");
  return [{ file: file.path, line, url, method: verb, mayHaveBase: mayHaveBase || url.base !== undefined }];
}

function callsIn(outline: Outline, file: SourceFile): Request[] {
  const strings = new Strings(outline);
  return strings.calls.flatMap(({ call, scope }) => {
    const verb = VERB.exec(call.name)?.[1];
    const navigates = NAVIGATES.test(call.name);
    if (
      !(verb || navigates || ANY_VERB.test(call.name) || WRAPS_REQUEST.test(call.name)) ||
      !isOwnClient(call, strings, scope)
    )
      return [];
    const options = [
      call.named,
      ...call.positional.flatMap((value) => (value.kind === "record" ? [value.fields] : [])),
    ];
    const option = (key: string): Outline | undefined => options.map((fields) => fields.get(key)).find(Boolean);
    const values = [option("url") ?? [], call.positional.slice(0, verb ? 1 : 3)].flat();
    // A condition chooses between URLs.
    const texts = values
      .flatMap((value) => (value.kind === "group" ? value.items : value))
      .map((value) => strings.textOf(value, scope));
    const urls = texts.filter(
      (text) => (text.includes("/") || (verb && isHttp(call))) && !declaresRoute(call, text, file),
    );
    const stated = [option("method") ?? option("type") ?? [], call.positional].flat().map(methodIn).find(Boolean);
    const hidesMethod = option("method") || option("type") || call.positional.slice(1).some(mayHoldMethod);
    const method = navigates
      ? "GET"
      : (verb ?? stated ?? (hidesMethod || WRAPS_REQUEST.test(call.name) ? undefined : "GET"));
    return urls.flatMap((text) => request(file, call.start, text, method, !navigates && !PLAIN.test(call.name)));
  });
}

const receiverName = ({ receiver }: OutlineCall): string => (receiver?.kind === "name" ? receiver.name : "");

/** Without a slash, only the receiver tells `http.get("orders")` from a look-up. */
const isHttp = (call: OutlineCall): boolean => /(?:http|httpClient|axios|api|ky)$/i.test(receiverName(call));

function methodIn(value: Outline): string | undefined {
  return METHOD.exec(value.kind === "name" ? value.name : (literalOf(value) ?? ""))?.[1];
}

function mayHoldMethod(value: Outline): boolean {
  return value.kind !== "record" || [...value.fields.keys()].some((key) => key.startsWith("..."));
}

/** Neither a router or a cache, nor a client that the file points at another server. */
function isOwnClient(call: OutlineCall, strings: Strings, scope: Scope): boolean {
  if (NO_CLIENT.test(receiverName(call))) return false;
  const client = strings.valueOf(receiverName(call) || call.name, scope);
  return client?.kind !== "call" || !nodesOf(client).some((node) => isForeign(strings.textOf(node, scope)));
}

function declaresRoute(call: OutlineCall, text: string, { facts, source }: SourceFile): boolean {
  const isDecorator = /@[\w.]*$/.test(source.text.slice(Math.max(0, call.start - 60), call.start));
  const isRoute = ({ kind, name, start, end }: (typeof facts.definitions)[number]): boolean =>
    kind === "route" && start <= call.start && end === call.end && name.endsWith(text);
  return isDecorator || facts.definitions.some(isRoute);
}

function callsInText(text: string, file: SourceFile): Request[] {
  return [...text.matchAll(CALL)].flatMap(({ 0: call, 1: name = "", 3: url = "", index }) => {
    const receiver = /([\w$]+)(?:\.|::|->)$/.exec(text.slice(Math.max(0, index - 60), index))?.[1];
    const isFetch = name === "fetch";
    // Many languages declare a route as `get "/orders"`, so a verb counts only on a receiver that is a client.
    if (!url.includes("/") || !(isFetch || /client|http|api|axios|^\$$/i.test(receiver ?? ""))) return [];
    const after = text.slice(index + call.length, index + call.length + 200);
    const stated = /^\s*\)/.test(after) ? "GET" : /^[^)]*?method:\s*["'](\w+)/.exec(after)?.[1];
    return request(file, index, url, isFetch ? stated : name, !isFetch);
  });
}

function linksIn(text: string, file: SourceFile): Request[] {
  return [...text.matchAll(ATTRIBUTE)].flatMap(({ 0: attribute, 1: verb, 2: action, index }) => {
    const url = attribute.replace(/^[^"'`]*["'`]+@?|["'`]+$/g, "").replace(/^\{(\/.*)\}$/, "$1");
    const tag = text.slice(text.lastIndexOf("<", index), text.indexOf(">", index + attribute.length));
    const method = action ? /\bmethod=["']?(\w+)/i.exec(tag)?.[1] : (verb ?? "GET");
    return /^(?:~?\/|\$?\{)/.test(url) ? request(file, index, url, method, false) : [];
  });
}

function withoutComments(text: string): string {
  const blank = (comment: string): string => comment.replace(/[^\n]/g, " ");
  const code = text.replace(/<!--[\s\S]*?(?:-->|$)|\{#\s[\s\S]*?(?:#\}|$)/g, blank);
  let kept = "";
  for (const { start, end } of guessComments(code))
    kept += code.slice(kept.length, start) + blank(code.slice(start, end));
  return kept + code.slice(kept.length);
}
