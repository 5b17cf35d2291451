import picocolors from "picocolors";
import type { Level } from "../../model/level.js";
import type { Phrase } from "../content/phrase.js";
import { safeText } from "./safe-text.js";

export type Paint = (text: string) => string;

export interface Palette {
  strong: Paint;
  faint: Paint;
  name: Paint;
  level: Record<Level, Paint>;
}

/** Without `colour`, every paint returns its text unchanged. */
export function createPalette(colour: boolean): Palette {
  const { bold, dim, cyan, green, yellow, red, magenta } = picocolors.createColors(colour);
  return { strong: bold, faint: dim, name: cyan, level: { low: green, medium: yellow, high: red, critical: magenta } };
}

/** A phrase as safe text, with its names in colour. */
export function painted(phrase: Phrase, palette: Palette): string {
  return phrase.map(({ text, code }) => (code ? palette.name(safeText(text)) : safeText(text))).join("");
}
