import type { ReportView, Site, SymbolView } from "../view.js";
import { CallerMap } from "./caller-map.js";
import { type Child, element, fill, linked, pageData, phraseNodes } from "./dom.js";
import { SymbolList } from "./symbol-list.js";

function detailOf(symbol: SymbolView, sites: readonly Site[]): Child[] {
  const { label, location, href } = sites[symbol.site] as Site;
  const facts = symbol.facts.flatMap(({ label, items }) => [
    element("dt", {}, label),
    ...items.map((item) => element("dd", {}, ...phraseNodes(item))),
  ]);
  return [
    element("h2", {}, element("code", {}, label)),
    element("p", { className: "muted" }, linked(location, href), ` · ${symbol.cells[0]} · ${symbol.sum}`),
    ...(symbol.callers.length > 0 ? new CallerMap(symbol, sites).nodes : []),
    ...symbol.caveats.map((caveat) => element("p", { className: "muted" }, caveat)),
    facts.length > 0 && element("dl", { className: "facts" }, ...facts),
  ];
}

const view = pageData<ReportView>();
const table = document.getElementById("symbols");
const detail = document.getElementById("detail");
const [riskiest] = view.symbols;
if (table && detail && riskiest) {
  // On a small screen the chosen symbol's details would change out of sight.
  table.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("tbody"))
      detail.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  new SymbolList(table, view, (symbol) => fill(detail, detailOf(symbol, view.sites))).select(riskiest);
}
