import type { ClassifiedFile } from "../../../diff/files/classify-files.js";

// A template that is tagged or marked as GraphQL, or Python's `gql("""…""")`.
const EMBEDDED =
  /(?<=(?:\b(?:gql|graphql|buildSchema)\(?|\/\* ?GraphQL ?\*\/)\s{0,20}`|`(?=#graphql))(?:[^`\\]|\\.)*(?=`)|(?<=\bgql\(\s{0,20}""")[\s\S]*?(?=""")/g;
const MARK = /gql|graphql|buildSchema/i;
const DEFINES_TYPE = /^\s*(?:extend\s+)?(?:type|input|enum|interface)\s+\w+[^{}\n]*\{/m;

const schemasIn = (text: string): RegExpExecArray[] =>
  MARK.test(text) ? [...text.matchAll(EMBEDDED)].filter(([body]) => DEFINES_TYPE.test(body)) : [];

export function embedsSchema({ kind, before, after }: ClassifiedFile): boolean {
  return kind === "source" && [before, after].some((side) => side && schemasIn(side.source.text).length > 0);
}

/** The schemas in a source file's strings, each on the lines where it stands. */
export function embeddedSchema(text: string): string {
  const lineBreaks = (skipped: string): string => skipped.replace(/[^\n]+/g, " ");
  let [schema, end] = ["", 0];
  for (const { 0: body, index } of schemasIn(text)) {
    schema += lineBreaks(text.slice(end, index)) + body.replace(/\$\{[^}]*\}|\\`/g, lineBreaks);
    end = index + body.length;
  }
  return schema;
}
