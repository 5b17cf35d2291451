import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";

const MACRO_RULES = /\bmacro_rules!\s*(\w+)/g;

// The header of an `impl` block, but not an `impl Trait` type.
const IMPL_HEADER = /(?:^|[{}\];]|!\(|\bunsafe)[ \t]{0,80}impl\b([^{;]{0,600})/gm;

// The start of a macro call among items.
const ITEM_MACRO = /^\w[\w:]{0,80}!\s*[({[]([^;]{0,2000})/gm;
const PLAIN_ITEM =
  /^(?:\s|#\[[^\]]*\])*(?:pub(?:\([\w ]+\))? )?(?:use |mod |(?:\w+ )?(?:fn|impl|struct|enum|trait)\b[^{}]*\{)/;
const NESTED_MACRO = /(?<=\w!\s?[({[])[^)\]}]*/g;

const TOP_LEVEL_TYPE = /^(?:pub(?:\([\w ]+\))? )?(?:struct|enum) (\w+)/gm;
const WORD = /[\p{L}\d_]+/gu;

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
    const extendedNames = (): Set<string> => {
      const text = this.project.text(path);
      return new Set([...namesInImplHeaders(text), ...namesHandedToMacros(text)]);
    };
    return remember(this.extended, path, extendedNames).has(type);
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

function namesInImplHeaders(text: string): string[] {
  const declared = new Set([...text.matchAll(TOP_LEVEL_TYPE)].map((match) => match[1]));
  return [...text.matchAll(IMPL_HEADER)].flatMap(({ 0: whole, 1: header = "" }) => {
    const extended = header.split(/\bfor\s/).at(-1) ?? "";
    // At the top level a file's own type hides its namesakes, and many modules have a `Sender` or a `Builder`.
    const isOwn = (name: string): boolean =>
      whole.startsWith("impl") && declared.has(name) && !extended.includes(`::${name}`);
    return (extended.match(WORD) ?? []).filter((name) => !isOwn(name));
  });
}

/** A macro may give members to any type that it is handed, unless it only wraps items. */
function namesHandedToMacros(text: string): string[] {
  return [...text.matchAll(ITEM_MACRO)].flatMap(([, written = ""]) => {
    const tokens = written.replace(/\/\/.*/g, "");
    const handed = PLAIN_ITEM.test(tokens) ? tokens.match(NESTED_MACRO)?.join(" ") : tokens;
    return handed?.match(WORD) ?? [];
  });
}
