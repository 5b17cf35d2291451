import { z } from "zod";
import { findDecisions as find } from "../../analysis/queries/decision-query.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

export const findDecisions = defineTool({
  name: "find_decisions",
  title: "Find architecture decisions",
  description:
    "Use before designing a change, to learn which architecture decision records constrain a symbol, a file, a folder or a topic. Each comes with its status and the sentence that links it.",
  input: { target: field.text.describe("A symbol's name or id, a path, or free text."), ...field.paging },
  output: { decision_constraints: z.array(field.decisionConstraint), ...field.page, notices: field.notices },
  async run(workspace, args) {
    const { found, notices } = await find(await workspace.now(), args.target);
    const { items, ...page } = field.pageOf(found, args);
    return { decision_constraints: items.map(field.constraintOf), ...page, notices };
  },
});
