import { inspect } from "node:util";
import type { Workspace } from "../analysis/queries/workspace.js";
import { messageOf, UserError } from "../model/errors.js";
import type { Logger } from "../model/logger.js";
import { toolNamed, UnknownTool } from "./tools.js";

/** The tools' arguments are a name and a few numbers. */
export const MAX_MESSAGE_BYTES = 1024 * 1024;

const MAX_BATCH = 100;

export const RPC_ERROR = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
} as const;

type Id = string | number | null;

export type RpcResponse = { jsonrpc: "2.0"; id: Id } & (
  | { result: unknown }
  | { error: { code: number; message: string } }
);

export function rpcError(code: number, message: string, id: Id = null): RpcResponse {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

export const TOO_LARGE = rpcError(RPC_ERROR.invalidRequest, `A message may have at most ${MAX_MESSAGE_BYTES} bytes.`);

export function parseMessage(text: string): { message: unknown } | { refusal: RpcResponse } {
  try {
    return { message: JSON.parse(text) };
  } catch (error) {
    return { refusal: rpcError(RPC_ERROR.parse, `The message is not valid JSON: ${messageOf(error)}`) };
  }
}

/** What to tell the caller. A bug's stack goes to the log. */
export function describeFailure(error: unknown, logger: Logger): string {
  if (error instanceof UserError) return error.message;
  logger.warn(inspect(error));
  return `Faultline failed, which is a bug: ${messageOf(error)}`;
}

/** Plain JSON-RPC 2.0, where `method` names a tool. Notifications get no answer. */
export async function answerRpc(
  workspace: Workspace,
  message: unknown,
  logger: Logger,
): Promise<RpcResponse | RpcResponse[] | undefined> {
  if (!Array.isArray(message)) return answerOne(workspace, message, logger);
  if (message.length === 0 || message.length > MAX_BATCH) {
    return rpcError(RPC_ERROR.invalidRequest, `A batch holds from 1 to ${MAX_BATCH} requests.`);
  }
  const answers = await Promise.all(message.map((request) => answerOne(workspace, request, logger)));
  const given = answers.filter((answer) => answer !== undefined);
  return given.length > 0 ? given : undefined;
}

async function answerOne(workspace: Workspace, request: unknown, logger: Logger): Promise<RpcResponse | undefined> {
  const { jsonrpc, id: givenId, method, params } = Object(request) as Record<string, unknown>;
  const id = typeof givenId === "string" || typeof givenId === "number" ? givenId : null;
  if (jsonrpc !== "2.0" || typeof method !== "string" || (givenId ?? null) !== id) {
    const shape = '{"jsonrpc": "2.0", "id": 1, "method": TOOL, "params": ARGUMENTS}';
    return rpcError(RPC_ERROR.invalidRequest, `A request looks like ${shape}.`, id);
  }
  // The tools change nothing, so there is no point in running one whose result nobody wants.
  if (givenId === undefined) return undefined;
  try {
    return { jsonrpc, id, result: await toolNamed(method).call(workspace, params) };
  } catch (error) {
    const usersFault = error instanceof UnknownTool ? RPC_ERROR.methodNotFound : RPC_ERROR.invalidParams;
    return rpcError(error instanceof UserError ? usersFault : RPC_ERROR.internal, describeFailure(error, logger), id);
  }
}
