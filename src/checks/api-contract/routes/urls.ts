import { segmentsOf } from "../../../graph/routes/paths.js";

/** A URL as far as the code shows it. A part that is worked out at run time stands between braces. */
export interface Url {
  segments: string[];
  /** The name of what comes before the path, when that is not known. */
  base: string | undefined;
}

/** How well a URL fits a route's path. */
export interface Fit {
  /** How many fixed segments they share. */
  strength: number;
  /** The route's leading segments that the URL leaves to its client's base URL. */
  skipped: string[];
}

const OWN_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|[\w-]+|.*\{.*)(?::.*)?$/;
const PARAMETER = /^[:*$]|[{<[(]/;
const CATCH_ALL = /^\*|^\[\[?\.\.\.|^\{\*|\.\.\.\}$|:path\}$|^<path:|^:\w+[*+]$/;
const API_PREFIX = /^(?:api|rest|v\d[\w.]*|<.*>)$/i;

export const hole = (name: string): string => `{${name.replace(/[^\w.]/g, "")}}`;

/** Whether it starts with the address of somebody else's server. */
export function isForeign(text: string): boolean {
  const host = /^(?:\w+:)?\/\/([^/]*)/.exec(text)?.[1];
  return host !== undefined && !OWN_HOST.test(host);
}

/** The placeholders of templates and format strings count as parts that are not known. */
export function parseUrl(written: string): Url | undefined {
  const text = written
    .replace(/\{\{.*?\}\}|<%.*?%>|[$#]?\{[^{}]*\}|\\\([^)]*\)/g, (placeholder) => hole(placeholder))
    .replace(/%[sdv]|\$\w+|(?<=\/):[a-z]\w*/gi, (placeholder) => hole(placeholder.startsWith("%") ? "" : placeholder))
    .replace(/[?#].*/s, "");
  if (isForeign(text) || /\s/.test(text)) return undefined;
  const [, base, path = ""] = /^(?:(?:\w+:)?\/\/[^/]*|~|(?:\{([\w.]*)\})+)?(.*)$/.exec(text) ?? [];
  // What follows a fixed last segment is most often a query.
  const segments = segmentsOf(path.replace(/(?<=[a-z])\{[\w.]*\}$/i, ""));
  return segments.length > 0 ? { segments, base } : undefined;
}

export const fixedSegmentsOf = (path: string): string[] =>
  segmentsOf(path).filter((segment) => !PARAMETER.test(segment));

/** `id` of `:id`, `{id:int}`, `<int:id>` and `[id]`. A converter's name is among them. */
export const parameterNamesOf = (path: string): string[] =>
  segmentsOf(path).flatMap((segment) => (PARAMETER.test(segment) ? (segment.match(/\w+/g) ?? []) : []));

/** A part that is not known fits only a parameter. */
export function fitOf({ segments }: Url, path: string): Fit | undefined {
  const wanted = segmentsOf(path);
  const last = wanted.at(-1) ?? "";
  const starts = CATCH_ALL.test(last) ? [0] : [wanted.length - segments.length, ...(/\?\}?$/.test(last) ? [0] : [])];
  for (const start of starts.filter((position) => position >= 0)) {
    const rest = wanted.slice(start);
    const fixed = rest.filter((segment) => !PARAMETER.test(segment));
    const fits = rest.every(
      (segment, at) => PARAMETER.test(segment) || segment.toLowerCase() === segments[at]?.toLowerCase(),
    );
    const isLongEnough = segments.length >= rest.length - Number(/\?\}?$/.test(last));
    const isShortEnough = segments.length <= rest.length || CATCH_ALL.test(last);
    if (fits && isLongEnough && isShortEnough) return { strength: fixed.length, skipped: wanted.slice(0, start) };
  }
  return undefined;
}

/** A client is commonly set up with a base URL such as `/api/v1`. */
export const skipsOnlyPrefix = ({ skipped }: Fit): boolean => skipped.every((segment) => API_PREFIX.test(segment));
