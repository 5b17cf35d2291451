import type { Report } from "../model/report.js";
import type { Links } from "./content/places.js";
import type { TerminalOptions } from "./terminal/report.js";

/** Each format takes what it can use. */
export interface RenderOptions extends TerminalOptions {
  links?: Links;
}

export type Renderer = (report: Report, options: RenderOptions) => string;

/** Every format of a report, the default first. Each is loaded when it is asked for. */
const FORMATS = {
  terminal: async () => (await import("./terminal/report.js")).renderTerminal,
  markdown: async () => (await import("./markdown/comment.js")).renderMarkdown,
  json: async () => (await import("./json.js")).renderJson,
  html: async () => (await import("./html/report.js")).renderHtml,
  sarif: async () => (await import("./sarif/log.js")).renderSarif,
} satisfies Record<string, () => Promise<Renderer>>;

export type Format = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as [Format, ...Format[]];

export async function renderReport(format: Format, report: Report, options: RenderOptions = {}): Promise<string> {
  const render: Renderer = await FORMATS[format]();
  return render(report, options);
}
