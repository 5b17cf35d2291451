import { type Hit, hitsIn } from "../../graph/mentions/hits.js";
import { isCompound } from "../../graph/mentions/qualified-names.js";
import { findTextMentions } from "../../graph/mentions/text-mentions.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import type { Entity } from "../../source/entity.js";
import { looksLikeComment } from "../../source/guessed-comments.js";
import type { SourceFile } from "../../source/source-file.js";
import { Word } from "../../source/word-index.js";
import type { Comparison, SymbolPair } from "../comparison.js";

/**
 * The renamed symbols whose old name still stands in a template, a string or a configuration file.
 * @param unreadSource Gives the head's source files in languages that are not read.
 */
export async function stillNamedInText(
  comparison: Comparison,
  renamed: readonly SymbolPair[],
  unreadSource: () => Promise<readonly SourceFile[]>,
): Promise<SymbolPair[]> {
  if (renamed.length === 0) return [];
  const { head } = comparison;
  const texts = [...(await head.textFiles()), ...(await unreadSource())];
  const found: SymbolPair[] = [];
  for (const pair of renamed) {
    const { before, after } = pair;
    const { project } = head.searchFor(after.file);
    const code = project.filesMentioning(before.name, "production");
    // A plain word, or a name that something else still has, is as likely to mean another thing.
    const isTelling = isCompound(before.name) && project.entitiesNamed(before.name, "production").length === 0;
    const word = new Word(before.name);
    const isNamed =
      code.some((file) => (isTelling || file === after.file) && isInString(file, before)) ||
      (isTelling &&
        texts.some(
          (file) =>
            file.source.words.has(word) && hitsIn(file, before.name).some((hit) => !looksLikeComment(hit.before)),
        )) ||
      (await findTextMentions(head, before)).length > 0;
    if (isNamed) found.push(pair);
  }
  return found;
}

/** A string that is the name or a path or call that ends in it, or a template's `{{ }}`. Prose does not count. */
function isInString(file: SourceFile, { name }: Entity): boolean {
  const isCode = ({ offset }: Hit): boolean =>
    !file.source.parseInFull().comments?.some((comment) => contains(comment, offset));
  const isWhole = ({ before, after }: Hit): boolean =>
    /["'][\w.:#$@]{0,300}$/.test(before) && /^(?:\([^"']*\))?["']/.test(after);
  const isInterpolated = ({ before, after }: Hit): boolean =>
    /(?<!=)\{\{[^{}:]*$/.test(before) && /^[^{}:]*\}\}/.test(after);
  return hitsIn(file, name).some((hit) => (isWhole(hit) || isInterpolated(hit)) && isCode(hit));
}
