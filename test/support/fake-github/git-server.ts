import { spawn } from "node:child_process";
import type { IncomingMessage, ServerResponse } from "node:http";
import { gunzipSync } from "node:zlib";

/** Answers one request of git's smart HTTP protocol from a real repository. */
export function serveGit(
  dir: string,
  filters: boolean,
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
) {
  const advertising = request.method === "GET";
  const protocol = String(request.headers["git-protocol"] ?? "");
  const settings = ["-c", `uploadpack.allowFilter=${filters}`, "-c", "uploadpack.allowAnySHA1InWant=true"];
  const git = spawn(
    "git",
    [...settings, "upload-pack", "--stateless-rpc", ...(advertising ? ["--advertise-refs"] : []), dir],
    {
      env: { PATH: process.env.PATH, GIT_PROTOCOL: protocol },
      stdio: ["pipe", "pipe", "ignore"],
    },
  );
  response.setHeader("content-type", `application/x-git-upload-pack-${advertising ? "advertisement" : "result"}`);
  if (advertising && !protocol.includes("version=2")) response.write("001e# service=git-upload-pack\n0000");
  git.stdin.on("error", () => response.destroy());
  if (advertising) git.stdin.destroy();
  else git.stdin.end(request.headers["content-encoding"] === "gzip" ? gunzipSync(body) : body);
  git.stdout.pipe(response);
}
