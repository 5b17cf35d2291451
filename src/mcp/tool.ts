import { z } from "zod";
import type { Workspace } from "../analysis/queries/workspace.js";
import { didYouMean, UserError } from "../model/errors.js";

/** One tool, as all three ways of serving it see it. */
export interface Tool {
  name: string;
  title: string;
  description: string;
  input: z.ZodObject;
  output: z.ZodObject;
  /** Throws a `UserError` for anything that the caller can put right. */
  call(workspace: Workspace, args: unknown): Promise<Record<string, unknown>>;
}

interface ToolDefinition<Input extends z.ZodRawShape, Output extends z.ZodRawShape>
  extends Pick<Tool, "name" | "title" | "description"> {
  input: Input;
  output: Output;
  run(workspace: Workspace, args: z.output<z.ZodObject<Input>>): Promise<z.output<z.ZodObject<Output>>>;
}

// Any value is accepted. The schema says "string" because some clients refuse a tool with an untyped argument.
const project = z
  .unknown()
  .optional()
  .meta({ type: "string", description: "Ignored: the server answers for its own repository." });

export function defineTool<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  definition: ToolDefinition<Input, Output>,
): Tool {
  const { name, title, description, run } = definition;
  const input = z.strictObject({ ...definition.input, project });
  return {
    name,
    title,
    description,
    input,
    output: z.object(definition.output),
    async call(workspace, args) {
      const parsed = input.safeParse(args ?? {});
      if (parsed.success) return workspace.inTurn(() => run(workspace, parsed.data as z.output<z.ZodObject<Input>>));
      const known = Object.keys(definition.input);
      const problems = parsed.error.issues.map((issue) => explain(issue, known));
      throw new UserError(`Invalid arguments for ${name}. ${problems.join(" ")} It takes: ${known.join(", ")}.`);
    },
  };
}

function explain(issue: z.core.$ZodIssue, known: readonly string[]): string {
  if (issue.code !== "unrecognized_keys") return `${issue.path.join(".") || "Arguments"}: ${issue.message}.`;
  return issue.keys.map((key) => `"${key}" is not an argument.${didYouMean(key, known)}`).join(" ");
}
