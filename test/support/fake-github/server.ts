import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { DEFAULT_SETTINGS } from "../../../src/config/settings.js";
import { ownLabels } from "../../../src/github/labels.js";
import { departure } from "./description.js";
import { serveGit } from "./git-server.js";
import { Refusal, ROUTES } from "./routes.js";
import { OWNER, REPO, State } from "./state.js";

export type Fault =
  /** An answer in place of the real one. With `takesEffect`, the request is carried out all the same. */
  | { status: number; headers?: Record<string, string>; message?: string; takesEffect?: boolean }
  /** A connection lost before, in the middle of, or after the real answer. */
  | "drop"
  | "cut"
  | "lose-answer"
  /** No answer, ever. */
  | "hang"
  /** A proxy's sign-in page, with status 200. */
  | "html";

const MATCHERS = Object.keys(ROUTES).map((route) => ({
  route,
  pattern: new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
}));

/** A stateful GitHub on loopback, laid out as Enterprise Server is: git at the root and the API under `/api/v3`. */
export class FakeGitHub extends State {
  url = "";
  /** Off unless a test is about fetching, since each batch of files then costs several processes. */
  supportsFilters = false;
  /** How long each request waits for its answer. */
  roundTripMs = 0;
  /** Each API request as `METHOD /path`. */
  readonly requests: string[] = [];
  readonly gitRequests: string[] = [];
  readonly webhookMessages = [];
  /** Hears each request as it arrives. A fault that it returns wins over any other. */
  onRequest: (line: string) => Fault | undefined = () => undefined;
  /** Hears each request that will never be answered. */
  onHang = () => {};
  /** Requests that GitHub's description or limits do not allow. Any of them fails the test. */
  private readonly violations: string[] = [];
  private readonly hooks: { request: RegExp; times: number; run: () => Fault | undefined | Promise<undefined> }[] = [];

  private readonly sockets: Socket[] = [];
  private readonly server = createServer((request, response) => {
    this.handle(request, response).catch((error) => {
      this.violations.push(String(error.stack));
      response.destroy();
    });
  }).on("connection", (socket) => this.sockets.push(socket));

  private constructor(private readonly gitFolder: string) {
    super();
  }

  /** For the length of one test. */
  static async start(gitFolder: string) {
    const github = await FakeGitHub.listen(gitFolder);
    onTestFinished(() => {
      github.close();
      expect(github.violations).toEqual([]);
    });
    return github;
  }

  static async listen(gitFolder: string) {
    const github = new FakeGitHub(gitFolder);
    await new Promise<void>((resolve) => github.server.listen(0, "127.0.0.1", resolve));
    github.url = `http://127.0.0.1:${(github.server.address() as AddressInfo).port}`;
    return github;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Of git and of the API together. */
  get bytesSent() {
    return this.sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
  }

  /** Makes the next `times` requests that match `METHOD /path` fail. */
  fail(request: RegExp, fault: Fault, times = 1) {
    this.hooks.push({ request, times, run: () => fault });
  }

  /** Holds the next matching request while something else happens. */
  before(request: RegExp, happening: () => unknown) {
    this.hooks.push({ request, times: 1, run: async () => void (await happening()) });
  }

  /** Ends every fault. */
  recover() {
    this.hooks.length = 0;
    this.onRequest = () => undefined;
  }

  /** Makes the repository one where the action has run before. */
  createLabels() {
    for (const label of Object.values(ownLabels(DEFAULT_SETTINGS.labels, ""))) this.labels.set(label.name, label);
  }

  count(request: RegExp) {
    return this.requests.filter((line) => request.test(line)).length;
  }

  private async handle(request: IncomingMessage, response: ServerResponse) {
    const body = await buffer(request);
    const url = new URL(request.url, this.url);
    const line = `${request.method} ${url.pathname.replace(/^\/api\/v3/, "")}`;
    const isApi = url.pathname.startsWith("/api/");
    const isGit = url.pathname.startsWith(`/${OWNER}/${REPO}/`);
    if (isApi) this.requests.push(line);
    if (isGit) this.gitRequests.push(line);

    if (this.roundTripMs > 0) await sleep(this.roundTripMs);
    const fault = this.onRequest(line) ?? (await this.runHook(line));
    if (fault === "drop") return response.destroy();
    if (fault === "hang") return this.onHang();
    if (fault === "html") return response.writeHead(200, { "content-type": "text/html" }).end("<html>Sign in</html>\n");
    const json = !isGit && body.length > 0 ? JSON.parse(body.toString()) : undefined;
    if (typeof fault === "object") {
      if (fault.takesEffect && isApi) this.answerApi(request, line, url, json);
      return send(response, fault.status, { message: fault.message ?? "Failed" }, fault.headers);
    }
    if (isGit) return this.answerGit(request, body, response);
    if (line === "POST /webhook") return send(response, 200, this.webhookMessages.push(json));

    const answer = this.answerApi(request, line, url, json);
    if (fault === "lose-answer") return response.destroy();
    if (fault !== "cut") return send(response, answer.status, answer.json, answer.headers);
    response.writeHead(200, { "content-type": "application/json", "content-length": "1000" });
    return response.write("[", () => response.destroy());
  }

  private runHook(line: string) {
    const hook = this.hooks.find(({ request, times }) => times > 0 && request.test(line));
    if (hook) hook.times--;
    return hook?.run();
  }

  private answerGit(request: IncomingMessage, body: Buffer, response: ServerResponse) {
    const headers = request.headersDistinct.authorization ?? [];
    if (headers.length > 1) return send(response, 400, { message: "Duplicate header: Authorization" });
    const [, token] = Buffer.from(headers[0]?.split(" ")[1] ?? "", "base64")
      .toString()
      .split(":");
    if (!this.tokens.has(token)) return send(response, 401, { message: "Bad credentials" });
    if (!this.tokens.get(token).permissions.contents) return send(response, 403, { message: "Forbidden" });
    return serveGit(this.gitFolder, this.supportsFilters, request, body, response);
  }

  private answerApi(request: IncomingMessage, line: string, url: URL, body: unknown) {
    try {
      const token = this.tokens.get(request.headers.authorization?.split(" ")[1]);
      if (!token) throw new Refusal(401, "Bad credentials");
      if (line === "POST /api/graphql") return { status: 200, json: { data: { viewer: { login: token.login } } } };
      const { route, pattern } = MATCHERS.find((matcher) => matcher.pattern.test(line)) ?? {};
      if (!route) throw new Refusal(422, "The fake has no such route");
      const inPath = Object.entries(pattern.exec(line).groups).map(([name, value]) => [
        name,
        decodeURIComponent(value),
      ]);
      const params = Object.fromEntries([...inPath, ...url.searchParams]);
      const problem = departure(route, params, body);
      if (problem) throw new Refusal(422, problem);
      const json = ROUTES[route]({ state: this, serverUrl: this.url, token, params, body });
      if (request.method === "GET" && Array.isArray(json)) return page(json, url);
      return { status: json === undefined ? 204 : request.method === "POST" ? 201 : 200, json };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 422) this.violations.push(`${line}: ${error.message}`);
      return { status: error.status, json: { message: error.message } };
    }
  }
}

function page(items: unknown[], url: URL) {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const number = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", String(number + 1));
  const headers = number * size < items.length ? { link: `<${url}>; rel="next"` } : {};
  return { status: 200, json: items.slice((number - 1) * size, number * size), headers };
}

function send(response: ServerResponse, status: number, json: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  return response.end(JSON.stringify(json));
}
