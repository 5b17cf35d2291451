import { groupBy } from "../../model/collections.js";
import type { Caller, ChangedSymbol } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { breaksAt } from "../content/symbol-phrases.js";
import { callerLabel, describeChange, pathEnd, symbolLabel } from "../content/wording.js";

export interface DiagramNode {
  role: "changed" | "caller" | "route" | "broken" | "group";
  /** Zero for a changed symbol. */
  hop: number;
  title: string;
  subtitle: string;
}

export interface Diagram {
  nodes: DiagramNode[];
  /** Pairs of indexes: what is used, and what uses it. */
  edges: [number, number][];
}

/** A node and the key of the one that it uses. Equal keys are one node. */
interface Placed {
  key: string;
  uses?: string;
  node: DiagramNode;
}

// Beyond this, GitHub shrinks the picture until its text cannot be read.
const MAX_NODES = 25;
const FOLDER_DEPTHS = [Number.POSITIVE_INFINITY, 3, 2, 1];

/** The symbols and their callers, in as much detail as stays legible. */
export function diagramOf(symbols: readonly ChangedSymbol[], changedIds: ReadonlySet<string> = new Set()): Diagram {
  const everything = symbols.flatMap((symbol) => placeAll(symbol, symbol.callers));
  const placed = new Set(everything.map(({ key }) => key)).size <= MAX_NODES ? everything : shareRoom(symbols);
  for (const { key, node } of placed) if (changedIds.has(key)) node.subtitle ||= "also changed";
  return linked(placed);
}

/** The smallest go first, and leave the room that they do not need to the others. */
function shareRoom(symbols: readonly ChangedSymbol[]): Placed[] {
  const shares = new Map<ChangedSymbol, Placed[]>();
  let room = MAX_NODES;
  for (const symbol of symbols.toSorted((a, b) => a.callers.length - b.callers.length)) {
    const share = placeWithin(symbol, Math.floor(room / (symbols.length - shares.size)));
    shares.set(symbol, share);
    room -= share.length;
  }
  return symbols.flatMap((symbol) => shares.get(symbol) ?? []);
}

function placeAll(symbol: ChangedSymbol, callers: readonly Caller[]): Placed[] {
  const isBroken = breaksAt(symbol);
  const origin: Placed = {
    key: symbol.id,
    node: {
      role: "changed",
      hop: 0,
      title: symbolLabel(symbol),
      subtitle: `${describeChange(symbol)}, score ${symbol.score}`,
    },
  };
  const placed = callers.map((caller): Placed => {
    const role = isBroken(caller) ? "broken" : caller.kind === "route" ? "route" : "caller";
    const subtitle = role === "broken" ? brokenAt(caller) : "";
    return {
      key: caller.id,
      uses: caller.hop <= 1 ? symbol.id : caller.via,
      node: { role, hop: caller.hop, title: callerLabel(caller), subtitle },
    };
  });
  return [origin, ...placed, ...strayBreaks(symbol)];
}

/** Broken references that stand in no listed caller, such as an import. One node stands for them all. */
function strayBreaks(symbol: ChangedSymbol): Placed[] {
  const marked = new Set(symbol.callers.filter(breaksAt(symbol)).map(({ file }) => file));
  const [first, ...others] = symbol.brokenCallers.filter(({ file }) => !marked.has(file));
  if (!first) return [];
  const subtitle = others.length > 0 ? `broken, and ${others.length} more` : "broken";
  const node: DiagramNode = { role: "broken", hop: 1, title: `${first.file}:${first.line}`, subtitle };
  return [{ key: `${symbol.id} broken`, uses: symbol.id, node }];
}

function brokenAt({ file, line }: Caller): string {
  return `broken at ${pathEnd(file, 1)}:${line}`;
}

/** Names as many callers as `room` allows, and groups the rest by hop and folder. */
function placeWithin(symbol: ChangedSymbol, room: number): Placed[] {
  const wanted = byInterest(symbol, room);
  const attempt = (count: number, folders: number): Placed[] => {
    const named = new Set(wanted.slice(0, count));
    return [
      ...placeAll(
        symbol,
        symbol.callers.filter((caller) => named.has(caller)),
      ),
      ...placeGroups(symbol, named, folders),
    ];
  };
  for (const folders of [3, 2, 1]) {
    const fewest = folders > 1 ? Math.min(wanted.length, Math.floor(room / 3)) : 0;
    for (let count = wanted.length; count >= fewest; count--) {
      const placed = attempt(count, folders);
      if (placed.length <= room) return placed;
    }
  }
  return attempt(0, 1);
}

/** Broken callers, then a few routes, then those within two hops; each after the callers that lead to it. */
function byInterest(symbol: ChangedSymbol, limit: number): Caller[] {
  const byId = new Map(symbol.callers.map((caller) => [caller.id, caller]));
  const routes = symbol.callers.filter((caller) => caller.kind === "route").slice(0, 3);
  const near = symbol.callers.filter((caller) => caller.hop <= 2);
  const chosen = new Set<Caller>();
  for (const caller of [...symbol.callers.filter(breaksAt(symbol)), ...routes, ...near]) {
    if (chosen.size >= limit) break;
    const chain: Caller[] = [];
    for (let link = byId.get(caller.id); link && !chain.includes(link); link = byId.get(link.via)) chain.unshift(link);
    for (const link of chain) chosen.add(link);
  }
  return [...chosen].slice(0, limit);
}

/** At most `folders` nodes for each hop. A group hangs from the node that most of its members use. */
function placeGroups(symbol: ChangedSymbol, named: ReadonlySet<Caller>, folders: number): Placed[] {
  const keys = new Map([...named].map(({ id }) => [id, id]));
  const isBroken = breaksAt(symbol);
  const rest = symbol.callers.filter((caller) => !named.has(caller));
  return [...groupBy(rest, ({ hop }) => hop)].flatMap(([hop, callers]) => {
    return byFolder(callers, folders).map((members, index): Placed => {
      const key = `${symbol.id} ${hop} ${index}`;
      const used = (caller: Caller): string => keys.get(caller.via) ?? symbol.id;
      const uses = used(largestFirst(members, used)[0]?.[0] as Caller);
      for (const { id } of members) keys.set(id, key);
      return { key, uses, node: groupNode(members, hop, members.filter(isBroken).length) };
    });
  });
}

/** At most `limit` groups: by the deepest folders that allow it, or else by top folder with the smallest merged. */
function byFolder(callers: readonly Caller[], limit: number): Caller[][] {
  let groups: Caller[][] = [];
  for (const depth of FOLDER_DEPTHS) {
    groups = largestFirst(callers, (caller) => leadingFolders(caller, depth));
    if (groups.length <= limit) return groups;
  }
  return [...groups.slice(0, limit - 1), groups.slice(limit - 1).flat()];
}

function groupNode(members: readonly Caller[], hop: number, broken: number): DiagramNode {
  const routes = members.filter((caller) => caller.kind === "route").length;
  const counts = [
    counted(members.length, "caller"),
    routes > 0 && counted(routes, "route"),
    broken > 0 && `${broken} broken`,
  ];
  const levels = FOLDER_DEPTHS.map((depth) => [...new Set(members.map((caller) => leadingFolders(caller, depth)))]);
  const subtitle = levels.find((folders) => folders.length === 1)?.[0] ?? `in ${levels[0]?.length} folders`;
  return { role: broken > 0 ? "broken" : "group", hop, title: counts.filter(Boolean).join(", "), subtitle };
}

function leadingFolders({ file }: Caller, depth: number): string {
  return `${file.split("/").slice(0, -1).slice(0, depth).join("/") || "."}/`;
}

function largestFirst(callers: readonly Caller[], keyOf: (caller: Caller) => string): Caller[][] {
  return [...groupBy(callers, keyOf).values()].sort((a, b) => b.length - a.length);
}

/** A node that was placed twice keeps its most telling role: changed, else broken, else the nearest. */
function linked(placed: readonly Placed[]): Diagram {
  const weight = ({ role, hop }: DiagramNode): number => (role === "changed" ? -1 : role === "broken" ? 0 : hop);
  const groups = groupBy(placed, ({ key }) => key);
  const indexes = new Map([...groups.keys()].map((key, index) => [key, index]));
  const nodes = [...groups.values()].map((twins) =>
    twins.map(({ node }) => node).reduce((best, node) => (weight(node) < weight(best) ? node : best)),
  );
  const edges = new Map<string, [number, number]>();
  for (const { key, uses } of placed) {
    const [from, to] = [indexes.get(uses ?? key), indexes.get(key)];
    if (from !== undefined && to !== undefined && from !== to) edges.set(`${from} ${to}`, [from, to]);
  }
  return { nodes, edges: [...edges.values()] };
}
