import { Workspace } from "../../analysis/queries/workspace.js";
import { Repository } from "../../git/repository.js";
import { toolNamed } from "../../mcp/tools.js";
import { messageOf, UserError } from "../../model/errors.js";
import { EXIT, type Invocation } from "../command.js";

export async function run({
  operands: [name = "", json = "{}"],
  repo,
  configFile,
  write,
}: Invocation): Promise<number> {
  const tool = toolNamed(name);
  const args = parseJson(json);
  const result = await tool.call(new Workspace(await Repository.open(repo), configFile), args);
  await write(`${JSON.stringify(result, null, 2)}\n`);
  return EXIT.success;
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    const example = `'{"function_name": "parse"}'`;
    throw new UserError(`The arguments are not valid JSON (${messageOf(cause)}). Quote them like ${example}.`, {
      cause,
    });
  }
}
