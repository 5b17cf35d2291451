/** A part of the comment that is kept or dropped whole. */
export interface Section {
  /** How the comment refers to it once it is dropped. */
  name: string;
  text: string;
  /** The least important go first. */
  importance: number;
}

/** Drops sections until `assemble` gives a text that fits. When even the frame alone does not, it is cut. */
export function fitSections(
  sections: readonly Section[],
  maxBytes: number,
  assemble: (kept: ReadonlySet<Section>, dropped: string[]) => string,
): string {
  const present = sections.filter((section) => section.text !== "");
  const kept = new Set(present);
  const attempt = (): string => {
    const dropped = present.filter((section) => !kept.has(section));
    return assemble(
      kept,
      dropped.map((section) => section.name),
    );
  };
  const fits = (): boolean => Buffer.byteLength(attempt()) <= maxBytes;

  const leastFirst = present.toSorted((a, b) => a.importance - b.importance);
  for (const section of leastFirst) if (!fits()) kept.delete(section);
  if (!fits()) return wholeLines(attempt(), maxBytes);
  // One large section may have pushed out small ones that fit now that it is gone.
  for (const section of leastFirst.toReversed().filter((candidate) => !kept.has(candidate))) {
    kept.add(section);
    if (!fits()) kept.delete(section);
  }
  return attempt();
}

function wholeLines(text: string, maxBytes: number): string {
  const start = Buffer.from(text).subarray(0, Math.max(0, maxBytes));
  return start.subarray(0, start.lastIndexOf("\n") + 1).toString();
}
