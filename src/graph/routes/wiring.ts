import type { MiddlewareFact, MountFact, PathText, PrefixFact, UseFact } from "../../languages/routing.js";
import { compareText, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { Word } from "../../source/word-index.js";
import { filesWithWord } from "../../source/word-search.js";
import type { UseSearch } from "../search/use-search.js";
import { mountsOfRows } from "./mount-tables.js";
import type { Router, Routers } from "./routers.js";
import type { RoutingFiles } from "./routing-files.js";

export interface Site {
  file: SourceFile;
  offset: number;
}

/** How a router hangs under another: by a mount, as a group, or by being handed to a function. */
export interface Link extends Site {
  parent: Router;
  prefix?: PathText | undefined;
  replacesPrefix?: boolean | undefined;
  middleware?: readonly MiddlewareFact[] | undefined;
}

export interface Added {
  file: SourceFile;
  fact: UseFact;
  /** Where it takes its turn: at its own place, or at the call that hands the router to its function. */
  at: Site;
}

/** What some files do to each router. */
class Index {
  /** Following a mount parses what it mounts, so they wait here until `links` is asked for. */
  readonly mounts: { parent: Router; fact: MountFact; file: SourceFile }[] = [];
  readonly links = new Map<Router, Link[]>();
  readonly added = new Map<Router, Added[]>();
  readonly prefixes = new Map<Router, { file: SourceFile; fact: PrefixFact }[]>();
}

/** Says where a router is mounted and what middleware is added to it, from its own file and the wiring files. */
export class Wiring {
  private shared: Index | undefined;
  private readonly own = new Map<SourceFile, Index>();
  private readonly handed = new Map<Router, Link[]>();

  constructor(
    private readonly search: UseSearch,
    private readonly files: RoutingFiles,
    private readonly routers: Routers,
  ) {}

  linksOf(router: Router): Link[] {
    const { fact, file } = router;
    const origins =
      fact && file ? this.routers.of(fact.parent, file).map((parent) => ({ parent, file, offset: fact.offset })) : [];
    const mounts = this.indexesFor(router).flatMap((index) => this.linksIn(index).get(router) ?? []);
    return [...origins, ...mounts, ...this.handedTo(router)];
  }

  addedTo(router: Router): Added[] {
    const { entity, fact } = router;
    const isHandler = entity && !fact && (entity.isCallable || entity.isType);
    const indexes = isHandler
      ? this.filesNaming(entity).map((file) => this.indexOfFile(file))
      : this.indexesFor(router);
    const added = indexes.flatMap((index) => index.added.get(router) ?? []);
    return added.sort(
      (a, b) =>
        (a.fact.stage ?? 0) - (b.fact.stage ?? 0) ||
        Number(b.at.file === router.file) - Number(a.at.file === router.file) ||
        inOrder(a.at, b.at),
    );
  }

  /** The prefixes that it is given after it is made. */
  prefixesOf(router: Router): { file: SourceFile; fact: PrefixFact }[] {
    return this.indexesFor(router).flatMap(({ prefixes }) => prefixes.get(router) ?? []);
  }

  private indexesFor({ file }: Router): Index[] {
    this.shared ??= this.indexOf(this.files.wiring);
    return !file || this.files.wiring.includes(file) ? [this.shared] : [this.shared, this.indexOfFile(file)];
  }

  /** The files that can add middleware to a function or a class. Any edited one is asked about, so few should be parsed. */
  private filesNaming({ name, file, isTopLevel }: Entity): SourceFile[] {
    const { wiring } = this.files;
    const importing = (isTopLevel && this.search.imports?.importersOf(file, wiring)) || [];
    return [...new Set([...filesWithWord(wiring, new Word(name)), ...importing, file])];
  }

  private indexOfFile(file: SourceFile): Index {
    return remember(this.own, file, () => this.indexOf([file]));
  }

  private indexOf(files: readonly SourceFile[]): Index {
    const index = new Index();
    for (const file of files) {
      for (const fact of this.files.factsOf(file)) {
        if (fact.kind === "route" || fact.kind === "router") continue;
        for (const router of this.routers.of(fact.router, file)) {
          if (fact.kind === "prefix") remember(index.prefixes, router, () => []).push({ file, fact });
          else if (fact.kind === "use")
            this.add(index, router, { file, fact, at: { file, offset: fact.offset } }, new Set());
          else index.mounts.push({ parent: router, fact, file });
        }
      }
    }
    return index;
  }

  private linksIn({ mounts, links }: Index): Map<Router, Link[]> {
    for (const { parent, fact: written, file } of mounts.splice(0)) {
      for (const { fact, home } of mountsOfRows(this.search.resolver, written, file)) {
        for (const child of this.routers.mountedBy(fact.child, home))
          remember(links, child, () => []).push({ ...fact, file, parent });
      }
    }
    return links;
  }

  /** Middleware that a function adds to its parameter is added to the router that it is handed. */
  private add(index: Index, router: Router, added: Added, seen: Set<Router>): void {
    if (seen.has(router)) return;
    seen.add(router);
    remember(index.added, router, () => []).push(added);
    // The routes in a call's arguments are written after its name, though they are added before it runs.
    const isLayer = added.fact.wraps === "earlier";
    for (const link of this.handedTo(router))
      this.add(index, link.parent, isLayer ? added : { ...added, at: link }, seen);
  }

  private handedTo(router: Router): Link[] {
    const { parameter } = router;
    if (!parameter) return [];
    return remember(this.handed, router, () =>
      this.search.usesOf(parameter.of, "production").uses.flatMap(({ file, reference, target }) => {
        if (file.symbolAt(reference.offset).isTest) return [];
        const position = parameter.index + target.receiverArguments;
        const argument = reference.arguments?.positional[position];
        const parents = position < 0 ? this.routers.calledOn(reference.target, file) : this.routers.of(argument, file);
        return parents.map((parent) => ({ parent, file, offset: reference.offset }));
      }),
    );
  }
}

/** Between files the text shows no order, but middleware in an outer folder is usually the outer one. */
function inOrder(a: Site, b: Site): number {
  if (a.file === b.file) return a.offset - b.offset;
  const depthOf = ({ file }: Site): number => file.path.split("/").length;
  return depthOf(a) - depthOf(b) || compareText(a.file.path, b.file.path);
}
