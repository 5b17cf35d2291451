import { z } from "zod";
import { findDecisions as find } from "../../analysis/queries/decision-query.js";
import { clip } from "../../render/content/phrase.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

// Free text matches many records weakly, so it gets the best few in short. Each has its path, to read the rest.
const TEXT_MATCHES = 5;
const EXCERPT_LENGTH = 240;

export const findDecisions = defineTool({
  name: "find_decisions",
  title: "Find architecture decisions",
  description:
    "Use before designing a change, to learn which architecture decision records constrain a symbol, a file, a folder or a topic. Each comes with its status and the sentence that links it.",
  input: {
    target: field.text.describe("A symbol's name or id, a path, or free text."),
    ...field.paging,
    limit: field.paging.limit
      .unwrap()
      .optional()
      .describe(`The most records: by default ${field.DEFAULT_LIMIT}, or ${TEXT_MATCHES} for free text.`),
  },
  output: { decision_constraints: z.array(field.decisionConstraint), ...field.page, notices: field.notices },
  async run(workspace, args) {
    const { found, notices, byText } = await find(await workspace.now(), args.target);
    const { limit = byText ? TEXT_MATCHES : field.DEFAULT_LIMIT, offset } = args;
    const { items, ...page } = field.pageOf(found, { limit, offset });
    const constraints = items.map(field.constraintOf);
    return { decision_constraints: byText ? constraints.map(shortened) : constraints, ...page, notices };
  },
});

type Constraint = z.output<typeof field.decisionConstraint>;

function shortened(constraint: Constraint): Constraint {
  const { decision, rationale } = constraint;
  return {
    ...constraint,
    decision: clip(decision, EXCERPT_LENGTH),
    rationale: rationale && clip(rationale, EXCERPT_LENGTH),
  };
}
