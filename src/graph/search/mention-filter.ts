import type { Sought } from "../../languages/frontend.js";
import { remember } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";

/** Drops the files that hold a word only where it refers to nothing, such as in prose or in a declaration. */
export class MentionFilter {
  private readonly verdicts = new Map<string, Map<SourceFile, boolean>>();

  keepReferring(files: readonly SourceFile[], words: readonly string[], sought: Sought): readonly SourceFile[] {
    const known = remember(this.verdicts, `${sought} ${words}`, () => new Map<SourceFile, boolean>());
    return files.filter((file) => {
      const mentions = file.frontend?.mentions;
      if (!mentions) return true;
      return remember(known, file, () =>
        words.some((word) => mentions.refers(file.source.text, word, sought, file.path)),
      );
    });
  }
}
