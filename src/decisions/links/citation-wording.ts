const RECORD = /(?:ADR|DECISION-|[\w.:-]{0,100}\/)/.source;

const POINTERS = [
  // "See ADR-7", "Must follow ADR-7", "Ref: docs/adr/0007-cents.md"
  `\\b(?:see(?: [a-z]+){0,3}|refer to|implements|(?:must|should) follow|governed by|required by|(?:refs?|decision|adr):):? \\W?${RECORD}`,
  `^\\W*(?:per|follows) \\W?${RECORD}`,
  // "ADR-7: whole cents", "ADR-7 - whole cents"
  /^\W*(?:ADR[- ]?\d+|DECISION-[\w-]+)(?::| [-–—] )/.source,
  // An annotation, an attribute, or a tag of a doc comment
  /^\W*@\w|^\[\w+\(|\{@link |<see(?:also)? /.source,
].map((source) => new RegExp(source, "i"));

const RECORDS_AND_TAGS =
  /\bADRs?\b[- :#]{0,2}[\w-]*|\bDECISION-[\w-]+|[\w.:-]{1,100}\/\S*|\S{1,200}\.(?:mdx?|rst|adoc)\b|<\/?\w+>|\band\b/gi;

/** Whether a line sends its reader to the record, or has nothing else on it. */
export function pointsToRecord(line: string): boolean {
  // A citation in brackets on a line of its own ends the sentence above it.
  return POINTERS.some((pointer) => pointer.test(line)) || !/[\p{L}(]/u.test(line.replace(RECORDS_AND_TAGS, ""));
}
