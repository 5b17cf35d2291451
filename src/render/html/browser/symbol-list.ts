import { compareText } from "../../../model/collections.js";
import type { ReportView, Site, SymbolView } from "../view.js";
import { element, fill, searchBox } from "./dom.js";
import { Pager } from "./pager.js";

const PAGE_SIZE = 10;
const ARROW_STEPS = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
]);

/** The table of changed symbols, which can be sorted and searched. */
export class SymbolList {
  private readonly body = element("tbody");
  private readonly empty = element("p", { role: "status", className: "muted" });
  private readonly headers: HTMLElement[];
  private readonly pager = new Pager<SymbolView>("symbols", PAGE_SIZE, (page) => this.draw(page));
  private readonly buttons = new Map<SymbolView, HTMLElement>();
  private matches: (text: string) => boolean = () => true;
  private order: { column: number; descending: boolean };
  private selected?: SymbolView;

  constructor(
    container: HTMLElement,
    private readonly view: ReportView,
    private readonly onSelect: (symbol: SymbolView) => void,
  ) {
    this.order = { column: view.columns.length - 1, descending: true };
    this.headers = view.columns.map((title, column) =>
      element("th", { scope: "col" }, element("button", { onclick: () => this.sortBy(column) }, title)),
    );
    const search = searchBox("Search symbols", (matches) => {
      this.matches = matches;
      this.refresh();
    });
    fill(container, [
      element("div", { className: "bar" }, element("h2", {}, "Changed symbols"), search),
      element("table", {}, element("thead", {}, element("tr", {}, ...this.headers)), this.body),
      this.empty,
      this.pager.controls,
    ]);
    this.refresh();
  }

  select(symbol: SymbolView): void {
    this.selected = symbol;
    this.pager.reveal(symbol);
    for (const [shown, button] of this.buttons) button.ariaPressed = String(shown === symbol);
    this.onSelect(symbol);
  }

  /** Text starts from A, and numbers from the largest. */
  private sortBy(column: number): void {
    const numeric = typeof this.sortKey(this.view.symbols[0] as SymbolView, column) === "number";
    this.order = { column, descending: column === this.order.column ? !this.order.descending : numeric };
    this.refresh();
  }

  private sortKey(symbol: SymbolView, column: number): string | number {
    return symbol.sortKeys[column - 1] ?? this.siteOf(symbol).label.toLowerCase();
  }

  private siteOf(symbol: SymbolView): Site {
    return this.view.sites[symbol.site] as Site;
  }

  private refresh(): void {
    const { column, descending } = this.order;
    const found = this.view.symbols.filter((symbol) => {
      const { label, location } = this.siteOf(symbol);
      return this.matches(`${label} ${location} ${symbol.cells[0]}`);
    });
    found.sort((a, b) => compareKeys(this.sortKey(a, column), this.sortKey(b, column)) * (descending ? -1 : 1));
    for (const [index, header] of this.headers.entries()) {
      header.ariaSort = index !== column ? null : descending ? "descending" : "ascending";
    }
    this.empty.textContent = found.length === 0 ? "No symbol matches." : "";
    this.pager.show(found);
  }

  private draw(page: readonly SymbolView[]): void {
    this.buttons.clear();
    fill(
      this.body,
      page.map((symbol) => this.row(symbol)),
    );
  }

  private row(symbol: SymbolView): HTMLElement {
    const { label, location } = this.siteOf(symbol);
    const button = element(
      "button",
      { ariaPressed: String(symbol === this.selected), onkeydown: (event) => this.step(symbol, event) },
      element("code", {}, label),
      element("small", {}, location),
    );
    this.buttons.set(symbol, button);
    const cells = symbol.cells.map((text, index) => {
      const last = index === symbol.cells.length - 1;
      const cell = element("td", {}, last ? element("span", { className: "badge" }, `${text} ${symbol.level}`) : text);
      cell.dataset.column = this.view.columns[index + 1];
      return cell;
    });
    const row = element(
      "tr",
      { onclick: () => this.select(symbol) },
      element("th", { scope: "row" }, button),
      ...cells,
    );
    row.dataset.level = symbol.level;
    return row;
  }

  private step(from: SymbolView, event: KeyboardEvent): void {
    const step = ARROW_STEPS.get(event.key);
    const target = step && this.pager.beside(from, step);
    if (!target) return;
    event.preventDefault();
    this.select(target);
    this.buttons.get(target)?.focus();
  }
}

function compareKeys(a: string | number, b: string | number): number {
  return typeof a === "number" && typeof b === "number" ? a - b : compareText(String(a), String(b));
}
