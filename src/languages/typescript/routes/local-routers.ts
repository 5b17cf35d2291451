import { type Expr, lastName } from "../../expression.js";
import type { Extractor } from "../extract/extractor.js";
import { APPLICATION, ROUTER } from "../frameworks/express.js";

/** Where a router's paths hang. */
export interface Mount {
  on: Expr | undefined;
  prefix: string;
  /** Made by `router.route("/path")`, so its handlers come without a path. */
  isRoute?: boolean;
}

/** The routers that one file shows by itself. They decide which calls are routes, and name the routes' symbols. */
export class LocalRouters {
  private readonly mounts = new Map<Expr, Mount>();

  constructor(private readonly x: Extractor) {}

  set(router: Expr, mount: Mount): void {
    this.mounts.set(router, mount);
  }

  get(router: Expr): Mount | undefined {
    return this.mounts.get(router) ?? this.mounts.get(this.heldBy(router));
  }

  /** A router keeps the first place that it is mounted at. */
  hang(router: Expr, on: Expr, prefix: string): void {
    const own = this.get(router);
    if (own && !own.on) Object.assign(own, { on, prefix: `${prefix}/${own.prefix}` });
  }

  /** Whether it was made here, or has a router's type. */
  has(value: Expr): boolean {
    const held = this.heldBy(value);
    const type = held.op === "instance" ? (lastName(held, []) ?? "") : "";
    return this.get(value) !== undefined || APPLICATION.test(type) || ROUTER.test(type);
  }

  /** Outermost first. Empty for anything that is not known as a router. */
  prefixesOf(router: Expr): string[] {
    const chain = new Set<Mount>();
    for (let mount = this.get(router); mount && !chain.has(mount); mount = mount.on && this.get(mount.on))
      chain.add(mount);
    return [...chain].map(({ prefix }) => prefix).reverse();
  }

  /** What a variable was first given. */
  private heldBy(value: Expr): Expr {
    const held = (value.op === "name" && this.x.declarations.named(value.name)?.value) || value;
    return (held.op === "union" && held.options[0]) || held;
  }
}
