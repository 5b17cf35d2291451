import { PassThrough, type Readable, type Writable } from "node:stream";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import { MAX_MESSAGE_BYTES, parseMessage, RPC_ERROR, type RpcResponse, rpcError, TOO_LARGE } from "./json-rpc.js";

const NEWLINE = 0x0a;

/**
 * Serves until the input ends. The SDK's transport drops a bad line without an answer and closes on an
 * oversized one, so lines are checked on their way to it.
 */
export async function serveStdio(server: Server, input: Readable, output: Writable): Promise<void> {
  const checked = new PassThrough();
  await server.connect(new StdioServerTransport(checked, output));
  for await (const line of linesOf(input)) {
    if (line?.trim() === "") continue;
    const refusal = line === undefined ? TOO_LARGE : refusalOf(line);
    if (refusal) output.write(`${JSON.stringify(refusal)}\n`);
    else checked.write(`${line}\n`);
  }
}

function refusalOf(line: string): RpcResponse | undefined {
  const parsed = parseMessage(line);
  if ("refusal" in parsed) return parsed.refusal;
  if (JSONRPCMessageSchema.safeParse(parsed.message).success) return undefined;
  const { id } = Object(parsed.message) as { id?: unknown };
  const known = typeof id === "string" || typeof id === "number" ? id : null;
  return rpcError(RPC_ERROR.invalidRequest, "Each line must be one JSON-RPC 2.0 message.", known);
}

/** Undefined stands for a line that was too long to keep. */
async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<string | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size <= MAX_MESSAGE_BYTES) parts.push(part);
  };
  const take = (): string | undefined => {
    const line = size <= MAX_MESSAGE_BYTES ? Buffer.concat(parts).toString() : undefined;
    [parts, size] = [[], 0];
    return line;
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      start = end + 1;
      yield take();
    }
    add(chunk.subarray(start));
  }
  yield take();
}
