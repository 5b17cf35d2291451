import { pathShape } from "../../../graph/routes/paths.js";
import type { Route } from "../../../graph/routes/route.js";
import { groupBy, remember } from "../../../model/collections.js";
import type { SourceFile } from "../../../source/source-file.js";
import { holding } from "../search.js";
import { usesByName } from "./named.js";
import { type Request, requestsIn } from "./requests.js";
import { type Fit, fitOf, fixedSegmentsOf, skipsOnlyPrefix } from "./urls.js";

export interface Client extends Pick<Request, "file" | "line" | "method"> {
  /** Nothing about the request is a guess. */
  certain: boolean;
  text: string;
}

const MAX_EXCERPT = 100;

// A base URL whose name has any other word, as `STRIPE_URL` has, may be another service's.
const OWN_BASE =
  /^(?:this|self|process|import|meta|env|environment|window|location|config|settings|next|public|vite|react|app|api|base|root|url|uri|path|prefix|host|origin|server|backend|endpoint|[._\d])*$/i;

const NAMES_RECORD = /(?:id|pk|slug|key|token)\}$/i;
const PAGE = /\.(?:[jt]sx|vue|svelte)$|(?:^|\/)pages\/(?!api\/).*\.js$/;

const takes = (route: Route, method: string | undefined): boolean =>
  method === undefined || route.method === "ANY" || route.method === method;

/** Finds the requests at the head that a route answered, and that no route answers as well now. */
export class Clients {
  private readonly requests = new Map<SourceFile, Request[]>();
  /** A request that shares a fixed segment with a route has the route's last one. */
  private readonly byLastFixedSegment: Map<string | undefined, Route[]>;
  private readonly added: ReadonlySet<Route>;

  constructor(
    private readonly files: readonly SourceFile[],
    private readonly served: readonly Route[],
    added: readonly Route[],
  ) {
    this.byLastFixedSegment = groupBy(served, ({ path }) => fixedSegmentsOf(path).at(-1)?.toLowerCase());
    this.added = new Set(added);
  }

  of(route: Route): Client[] {
    const byName = usesByName(route, this.served, this.files).map(({ file, line, isStated }) => ({
      file: file.path,
      line,
      method: route.method,
      // A new route may have the name by a convention or a group's prefix.
      certain: isStated && this.added.size === 0,
      text: excerptOf(file, line),
    }));
    return [...this.byUrl(route), ...byName];
  }

  private byUrl(route: Route): Client[] {
    const words = fixedSegmentsOf(route.path).at(-1)?.match(/\w+/g);
    if (!words) return [];
    // ASP.NET takes a path from its class's name, and matches it in any case.
    const spellings = [words, words.map((word) => word.toLowerCase())];
    return [...new Set(spellings.flatMap((spelling) => holding(this.files, spelling)))].flatMap((file) =>
      remember(this.requests, file, () => requestsIn(file)).flatMap((request) => {
        const fit = fitFor(request, route);
        if (!fit || fit.strength === 0 || this.isAnswered(request, fit)) return [];
        const isOwnBase = OWN_BASE.test(request.url.base ?? "");
        const mayMeanApi = request.mayHaveBase && PAGE.test(route.file);
        const certain =
          request.method !== undefined &&
          skipsOnlyPrefix(fit) &&
          isOwnBase &&
          !mayMeanApi &&
          !this.mayMeanSibling(request, route);
        return { ...request, certain, text: excerptOf(file, request.line) };
      }),
    );
  }

  /** `/reports/{type}` may be meant for `/reports/funnel`, and not for `/reports/:id`. */
  private mayMeanSibling(request: Request, route: Route): boolean {
    const last = request.url.segments.at(-1) ?? "";
    if (!last.startsWith("{") || NAMES_RECORD.test(last)) return false;
    const parentOf = ({ path }: Route): string => pathShape(path).replace(/[^/]*$/, "");
    return this.served.some((other) => takes(other, request.method) && parentOf(other) === parentOf(route));
  }

  /** `/orders/:id` does not stand in for `/orders/export`, unless it is new and so may be meant to. */
  private isAnswered(request: Request, former: Fit): boolean {
    const near = request.url.segments.flatMap((segment) => this.byLastFixedSegment.get(segment.toLowerCase()) ?? []);
    return near.some((route) => {
      const fit = fitFor(request, route);
      // A page may share its path with what a client asks for under its base URL.
      if (!fit || (request.mayHaveBase && PAGE.test(route.file))) return false;
      // Where the prefix itself changed, a base URL that is set elsewhere may have followed.
      return this.added.has(route) ? fit.strength > 0 : fit.strength >= former.strength;
    });
  }
}

function excerptOf({ source }: SourceFile, line: number): string {
  const text = source.text.split("\n")[line - 1] ?? "";
  return `\`${text.trim().replaceAll("`", "'").slice(0, MAX_EXCERPT)}\``;
}

function fitFor(request: Request, route: Route): Fit | undefined {
  const fit = takes(route, request.method) ? fitOf(request.url, route.path) : undefined;
  if (!fit || fit.skipped.length === 0) return fit;
  return request.mayHaveBase && (skipsOnlyPrefix(fit) || fit.strength > 1) ? fit : undefined;
}
