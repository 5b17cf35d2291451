import type * as t from "@babel/types";
import { countUpTo } from "../../../model/text.js";
import { DEFAULT_EXPORT, type Expr, instance, member } from "../../expression.js";
import type { Extractor } from "../extract/extractor.js";
import { type Place, typeKey } from "../extract/place.js";
import { type DocTag, importsIn, parseDocType, tagsIn } from "../syntax/doc-tags.js";
import { startOf } from "../syntax/nodes.js";

// What may stand between a comment and the function or name that it describes.
const LEAD_IN = /^\s*(?:(?:export|default|const|let|var|static)\s+)*(?:[\w$.#]+\s*[=:]\s*)?$/;
const MAX_LEAD_IN = 160;

/** Reads the types that JavaScript declares in comments. They type receivers and leave no references, so that editing a comment stays cosmetic. */
export class JsDoc {
  private readonly comments: readonly t.Comment[];
  private readonly ends: number[];

  constructor(private readonly x: Extractor) {
    const { typed, comments } = x.file;
    this.comments = typed ? [] : comments.filter(({ value }) => value.startsWith("*") && value.includes("@"));
    this.ends = this.comments.map(({ end }) => end as number);
  }

  /** Brings the names of `@import` and `@typedef` into scope. */
  declareTypes(place: Place): void {
    for (const { value } of this.comments) {
      for (const { local, imported = DEFAULT_EXPORT, specifier } of importsIn(value)) {
        place.scope.declare(typeKey(local), instance(member(this.x.linkage.module(specifier), imported)));
      }
      for (const tag of value.includes("@typedef") ? tagsIn(value) : []) {
        const type = tag.kind === "typedef" && this.read(tag, place);
        if (type) place.scope.declare(typeKey(tag.name), type);
      }
    }
  }

  tagsOf(node: t.Node): readonly DocTag[] | undefined {
    if (this.comments.length === 0) return undefined;
    const comment = this.comments[countUpTo(this.ends, startOf(node)) - 1];
    if (!comment?.end || startOf(node) - comment.end > MAX_LEAD_IN) return undefined;
    return LEAD_IN.test(this.x.file.text.slice(comment.end, startOf(node))) ? tagsIn(comment.value) : undefined;
  }

  typeIn(tags: readonly DocTag[] | undefined, place: Place, kind: DocTag["kind"], name?: string): Expr | undefined {
    const tag = tags?.find((found) => found.kind === kind && (name === undefined || found.name === name));
    return tag && this.read(tag, place);
  }

  /** What `@type` says of a variable or field. */
  typeOf(node: t.Node, place: Place): Expr | undefined {
    return this.typeIn(this.tagsOf(node), place, "type");
  }

  private read({ type }: DocTag, place: Place): Expr | undefined {
    const node = parseDocType(type);
    if (!node) return undefined;
    const { references } = this.x.facts;
    const count = references.length;
    const value = this.x.types.read(node, place);
    references.length = count;
    return value;
  }
}
