import { pathsOf } from "../../../git/changed-files.js";
import type { CheckContext } from "../../check.js";
import { joinReviews, type Review } from "../drafts.js";
import { isGraphql, isOwn, isProtobuf } from "../paths.js";
import { embedsSchema } from "./embedded-graphql.js";
import { findDescriptions } from "./openapi/find.js";
import { readSides } from "./sides.js";

/** Each parser is loaded only when a file of its format changes. */
export async function reviewSchemas(context: CheckContext): Promise<Review> {
  const changed = context.files.inside.filter(({ kind }) => isOwn(kind));
  const touches = (isOfFormat: (path: string) => boolean): boolean =>
    changed.some(({ path, previousPath = path }) => isOfFormat(path) || isOfFormat(previousPath));
  const reviews: Review[] = [];

  if (touches(isProtobuf)) {
    const { readProtobuf } = await import("./protobuf-reader.js");
    const { compareProtobuf } = await import("./protobuf.js");
    const sides = await readSides(context, isProtobuf, readProtobuf);
    reviews.push({ drafts: sides.unreadable, additions: [] }, compareProtobuf(sides));
  }

  const embedding = new Set(changed.filter(embedsSchema).flatMap(pathsOf));
  if (touches(isGraphql) || embedding.size > 0) {
    const { readGraphql } = await import("./graphql-reader.js");
    const { compareGraphql } = await import("./graphql.js");
    const sides = await readSides(context, (path) => isGraphql(path) || embedding.has(path), readGraphql);
    reviews.push({ drafts: sides.unreadable, additions: [] }, compareGraphql(sides));
  }

  const descriptions = await findDescriptions(context, changed);
  if (descriptions.length > 0) {
    reviews.push(await (await import("./openapi/review.js")).reviewOpenApi(context, descriptions));
  }
  return joinReviews(reviews);
}
