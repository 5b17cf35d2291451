import { Workspace } from "../../analysis/queries/workspace.js";
import { Repository } from "../../git/repository.js";
import { createMcpServer } from "../../mcp/server.js";
import { serveStdio } from "../../mcp/stdio.js";
import { tuneForLongRuns } from "../../model/engine.js";
import { EXIT, type Invocation, wholeNumber } from "../command.js";

export async function run({ flags, repo, configFile, logger }: Invocation): Promise<number> {
  const port = flags.http === undefined ? undefined : wholeNumber("http", flags.http, 0, 65_535);
  tuneForLongRuns();
  const workspace = new Workspace(await Repository.open(repo), configFile);
  if (port === undefined) await serveStdio(createMcpServer(workspace, logger), process.stdin, process.stdout);
  else {
    const { serveHttp } = await import("../../mcp/http.js");
    const address = await serveHttp(workspace, port, logger);
    logger.info(`Serving MCP at ${address}/mcp and JSON-RPC at ${address}/rpc`);
  }
  return EXIT.success;
}
