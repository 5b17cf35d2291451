import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";

const MACRO_RULES = /\bmacro_rules!\s*(\w+)/g;

// The header of an `impl` block but not an `impl Trait` type, or the start of a macro call that wraps no item.
const EXTENDING =
  /(?:^|[{}\];]|\bunsafe)[ \t]{0,80}impl\b([^{;]{0,600})|^\w[\w:]{0,80}!\s*[({[](?!\s*(?:#|\/\/|(?:pub|use|mod|fn|impl)\b))([^;]{0,2000})/gm;

const DATA_TYPE = /\b(?:struct|enum) (\w+)/g;
const BARE_NAME = /(?<![\p{L}\d_]|::)[\p{L}\d_]+/gu;

const TRAIT = /\btrait\s+(\w+)/g;

/** Says where macros, `impl` blocks and traits may be without parsing, so that few files need to be. */
export class TextIndex {
  private macros: Map<string, string[]> | undefined;
  private traits: Map<string, string[]> | undefined;
  private readonly extended = new Map<string, Set<string>>();

  constructor(private readonly project: Project) {}

  filesDefiningMacro(name: string): readonly string[] {
    this.macros ??= this.index("macro_rules", MACRO_RULES);
    return this.macros.get(name) ?? [];
  }

  filesDefiningTrait(name: string): readonly string[] {
    this.traits ??= this.index("trait", TRAIT);
    return this.traits.get(name) ?? [];
  }

  mayExtend(path: string, type: string): boolean {
    if (!this.project.mentions(path, type)) return false;
    const namesInHeaders = (): Set<string> => {
      const text = this.project.text(path);
      const declared = new Set([...text.matchAll(DATA_TYPE)].map((match) => match[1]));
      const names = [...text.matchAll(EXTENDING)].flatMap(([, header = "", macro]) => {
        if (macro !== undefined) return [...macro.matchAll(BARE_NAME)].map(([name]) => name);
        const extended = header.split(/\bfor\s/).at(-1) ?? "";
        const written = extended.match(/[\p{L}\d_]+/gu) ?? [];
        // A file's own type hides its namesakes, and many modules have a `Sender` or a `Builder`.
        return written.filter((name) => !declared.has(name) || extended.includes(`::${name}`));
      });
      return new Set(names);
    };
    return remember(this.extended, path, namesInHeaders).has(type);
  }

  private index(keyword: string, declaration: RegExp): Map<string, string[]> {
    const files = new Map<string, string[]>();
    for (const path of this.project.sources) {
      if (!this.project.mentions(path, keyword)) continue;
      const names = new Set([...this.project.text(path).matchAll(declaration)].map((match) => match[1] as string));
      for (const name of names) remember(files, name, () => []).push(path);
    }
    return files;
  }
}
