import { groupBy } from "../../../model/collections.js";
import { describeHop, pathEnd } from "../../content/wording.js";
import type { CallerView, Site, SymbolView } from "../view.js";
import { connectorLayer, drawConnectors } from "./connectors.js";
import { breakable, type Child, element, fill, linked, searchBox } from "./dom.js";
import { Pager } from "./pager.js";

const PAGE_SIZE = 12;

interface Column {
  callers: CallerView[];
  pager: Pager<CallerView>;
  section: HTMLElement;
}

/** One symbol's callers in a column for each hop. Choosing one shows its chain of calls back to the change. */
export class CallerMap {
  readonly nodes: Child[];
  private readonly layer = connectorLayer();
  private readonly chainView = element("div", { className: "chain", role: "status" });
  private readonly buttons = new Map<CallerView, HTMLElement>();
  private readonly columns = new Map<number, Column>();
  private readonly origin: HTMLElement;
  private chain: CallerView[] = [];

  constructor(
    private readonly symbol: SymbolView,
    private readonly sites: readonly Site[],
  ) {
    this.origin = element("div", { className: "node origin" }, ...this.caption(symbol));
    for (const [hop, callers] of groupBy(symbol.callers, (caller) => caller.hop)) {
      this.columns.set(hop, this.column(hop, callers));
    }
    const sections = [...this.columns.values()].map(({ section }) => section);
    const first = element("section", {}, element("h4", {}, "Changed"), this.origin);
    const map = element("div", { className: "map" }, this.layer, first, ...sections);
    const search = symbol.callers.length > PAGE_SIZE && searchBox("Search callers", (matches) => this.filter(matches));
    const title = `Callers (${symbol.callers.length}${symbol.callersComplete ? "" : "+"})`;
    this.nodes = [element("div", { className: "bar" }, element("h3", {}, title), search), map, this.chainView];
    this.chainView.append("Choose a caller to see how it reaches the change. The arrow keys move between callers.");
    this.filter(() => true);
    new ResizeObserver(() => this.connect()).observe(map);
  }

  private column(hop: number, callers: CallerView[]): Column {
    const list = element("ul");
    const pager = new Pager<CallerView>(`callers at hop ${hop}`, PAGE_SIZE, (page) => {
      for (const shown of this.buttons.keys()) if (shown.hop === hop) this.buttons.delete(shown);
      const items = page.map((caller) => element("li", {}, this.button(caller)));
      fill(list, items.length > 0 ? items : [element("li", { className: "muted" }, "No match")]);
      this.connect();
    });
    const title = element("h4", {}, `${describeHop(hop)} (${callers.length})`);
    const section = element("section", {}, title, list, pager.controls);
    section.dataset.hop = String(hop);
    return { callers, pager, section };
  }

  private button(caller: CallerView): HTMLElement {
    const button = element(
      "button",
      { className: "node", onclick: () => this.choose(caller), onkeydown: (event) => this.step(caller, event) },
      ...this.caption(caller),
      caller.broken && element("span", { className: "tag broken" }, "✕ broken"),
      this.siteOf(caller).route && element("span", { className: "tag" }, "route"),
    );
    this.buttons.set(caller, button);
    return button;
  }

  private caption(subject: { site: number }): Child[] {
    const { label, location } = this.siteOf(subject);
    return [
      element("code", { title: label }, ...breakable(label)),
      element("small", { title: location }, ...breakable(pathEnd(location, 2))),
    ];
  }

  private siteOf({ site }: { site: number }): Site {
    return this.sites[site] as Site;
  }

  private calledBy(caller: CallerView): CallerView | undefined {
    return caller.via === undefined ? undefined : this.symbol.callers[caller.via];
  }

  private filter(matches: (text: string) => boolean): void {
    for (const { callers, pager } of this.columns.values()) {
      pager.show(callers.filter((caller) => matches(`${this.siteOf(caller).label} ${this.siteOf(caller).location}`)));
    }
  }

  private choose(caller: CallerView): void {
    this.chain = [];
    for (let link: CallerView | undefined = caller; link; link = this.calledBy(link)) this.chain.push(link);
    for (const link of this.chain) this.columns.get(link.hop)?.pager.reveal(link);
    const steps = [...this.chain, this.symbol].map((link) => {
      const { label, location, href } = this.siteOf(link);
      return element("li", {}, element("code", {}, label), element("small", {}, linked(location, href)));
    });
    fill(this.chainView, [element("ol", { ariaLabel: "Call chain" }, ...steps)]);
    this.connect();
  }

  private step(from: CallerView, event: KeyboardEvent): void {
    const target = this.neighbour(from, event.key);
    if (!target) return;
    event.preventDefault();
    this.choose(target);
    this.buttons.get(target)?.focus();
  }

  private neighbour(caller: CallerView, key: string): CallerView | undefined {
    if (key === "ArrowLeft") return this.calledBy(caller);
    if (key === "ArrowRight") return this.symbol.callers.find((other) => this.calledBy(other) === caller);
    if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
    return this.columns.get(caller.hop)?.pager.beside(caller, key === "ArrowUp" ? -1 : 1);
  }

  /** Marks the chosen chain, and joins each caller on show to what it calls. */
  private connect(): void {
    const connections = [...this.buttons].flatMap(([caller, button]) => {
      const chosen = this.chain.includes(caller);
      button.ariaPressed = String(caller === this.chain[0]);
      button.classList.toggle("chosen", chosen);
      const called = this.calledBy(caller);
      const left = called ? this.buttons.get(called) : caller.hop <= 1 && this.origin;
      return left ? [{ left, right: button, chosen }] : [];
    });
    drawConnectors(this.layer, connections);
  }
}
