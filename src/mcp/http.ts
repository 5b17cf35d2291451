import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import type { Workspace } from "../analysis/queries/workspace.js";
import { messageOf, UserError } from "../model/errors.js";
import type { Logger } from "../model/logger.js";
import {
  answerRpc,
  describeFailure,
  MAX_MESSAGE_BYTES,
  parseMessage,
  RPC_ERROR,
  rpcError,
  TOO_LARGE,
} from "./json-rpc.js";
import { createMcpServer } from "./server.js";

const LOOPBACK = "127.0.0.1";

const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

/** Starts to serve on loopback, and returns the address. */
export async function serveHttp(workspace: Workspace, port: number, logger: Logger): Promise<string> {
  const server = createServer((request, response) => {
    respond(workspace, request, response, logger).catch((error) => {
      if (response.headersSent || request.errored) response.destroy();
      else send(response, 500, rpcError(RPC_ERROR.internal, describeFailure(error, logger)));
    });
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (cause) {
    throw new UserError(`Port ${port} cannot be used (${messageOf(cause)}). Choose another, or 0 for any.`, { cause });
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

async function respond(
  workspace: Workspace,
  request: IncomingMessage,
  response: ServerResponse,
  logger: Logger,
): Promise<void> {
  const refuse = (status: number, reason: string): void =>
    send(response, status, rpcError(RPC_ERROR.invalidRequest, reason));
  const { host = "", origin } = request.headers;
  // A web page can reach loopback too, directly or by pointing its own name at it.
  if (!LOCAL_HOST.test(host)) return refuse(403, "The Host header must be localhost or 127.0.0.1.");
  if (origin !== undefined && !LOCAL_HOST.test(origin.replace(/^https?:\/\//, ""))) {
    return refuse(403, "The Origin header must be absent or on this machine.");
  }
  const path = request.url?.split("?")[0];
  if (path !== "/mcp" && path !== "/rpc") return refuse(404, "MCP is served at /mcp, and JSON-RPC at /rpc.");
  if (request.method !== "POST") {
    response.setHeader("allow", "POST");
    return refuse(405, "Send messages with POST.");
  }
  const body = await readBody(request);
  if (body === undefined) return send(response, 413, TOO_LARGE);
  const parsed = parseMessage(body);
  if ("refusal" in parsed) return send(response, 400, parsed.refusal);
  if (path === "/rpc") {
    const answer = await answerRpc(workspace, parsed.message, logger);
    return send(response, answer ? 200 : 204, answer);
  }
  // Without sessions there is nothing to leak when a client goes away.
  const server = createMcpServer(workspace, logger);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.once("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, parsed.message);
}

/** An oversized body is read to its end and dropped, since a client that is still sending cannot hear the answer. */
async function readBody(request: AsyncIterable<Buffer>): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_MESSAGE_BYTES) chunks.push(chunk);
  }
  return size <= MAX_MESSAGE_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

function send(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
