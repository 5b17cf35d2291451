import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { basicCredentials } from "../../src/git/remote/remote.js";
import { edit, OPEN, Scenario, SHUT } from "../support/fake-github/scenario.js";
import { TOKEN } from "../support/fake-github/state.js";
import { findProgram } from "../support/programs.js";
import { temporaryFolder } from "../support/repository.js";

function filesUnder(folder: string) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}

test("after two pushes there is one comment, updated, and a depth-1 checkout is as it was", async () => {
  const scenario = await Scenario.open(edit.medium());
  scenario.github.supportsFilters = true;
  const workspace = temporaryFolder();
  const header = `http.extraheader=AUTHORIZATION: basic ${basicCredentials(TOKEN)}`;
  const url = `${scenario.github.url}/acme/shop`;
  await promisify(execFile)("git", ["clone", "--config", header, "--depth=1", "--branch=main", url, workspace]);
  const checkout = filesUnder(workspace);

  const first = await scenario.runBundle({}, { workspace });
  expect(first).toMatchObject({ exitCode: 0, outputs: { score: "25", level: "medium", approved: "true" } });
  const [{ id }] = scenario.pull.comments;

  const head = scenario.push(edit.high());
  const second = await scenario.runBundle({}, { workspace });
  expect(second).toMatchObject({
    exitCode: 0,
    outputs: { score: "55", "adr-review-needed": "true", approved: "false" },
  });
  expect(scenario.pull.comments).toMatchObject([
    { id, body: expect.stringMatching(/High risk \(55\/100\).*25 → 55/s) },
  ]);
  expect(scenario.comments()[0]).toContain(`${url}/blob/${head}/src/tax.ts#L`);
  expect([scenario.gate(), scenario.labels()]).toEqual([SHUT, ["adr-review-needed", "risk:high"]]);
  expect(scenario.checkRun().output.annotations).toMatchObject([
    { path: "src/tax.ts", start_line: 2, end_line: 2, annotation_level: "warning" },
    { path: "src/discount.ts", start_line: 2, end_line: 2, annotation_level: "notice" },
  ]);
  expect(second.summary).toContain("High risk (55/100)");
  expect(JSON.parse(readFileSync(second.outputs["report-path"], "utf8"))).toMatchObject({ head, score: 55 });
  expect(readFileSync(second.outputs["html-path"], "utf8")).toContain("addTax");

  expect(filesUnder(workspace)).toEqual(checkout);
  const leftBehind = Object.keys(filesUnder(second.temporary)).map((path) => join(second.temporary, path));
  expect(leftBehind.sort()).toEqual([
    second.outputs["html-path"],
    second.outputs["report-path"],
    second.outputs["sarif-path"],
  ]);
});

test("with no checkout it names a broken caller, and the token is in no log, argument list or file", async () => {
  const scenario = await Scenario.open({ "src/discount.ts": "export const none = 0;\n" });
  scenario.github.supportsFilters = true;
  const tools = temporaryFolder();
  const git = findProgram("git");
  // Records each call's arguments, and the private repository's configuration before it is removed.
  writeFileSync(
    join(tools, "git"),
    `#!/bin/sh\n{ echo "$@"; cat config; } >>"${tools}/seen" 2>&1\nexec "${git}" "$@"\n`,
    { mode: 0o755 },
  );
  const machineConfig = join(temporaryFolder(), "gitconfig");
  writeFileSync(machineConfig, `[http "${scenario.github.url}/"]\nextraheader = AUTHORIZATION: basic b3RoZXI=\n`);
  const env = { PATH: tools + delimiter + process.env.PATH, GIT_CONFIG_GLOBAL: machineConfig };
  const run = await scenario.runBundle({}, { env });
  expect([run.exitCode, scenario.gate()]).toEqual([0, SHUT]);
  expect(scenario.checkRun().output.annotations).toContainEqual(
    expect.objectContaining({ path: "src/offers.ts", annotation_level: "failure" }),
  );

  const [{ results }] = JSON.parse(readFileSync(run.outputs["sarif-path"], "utf8")).runs;
  expect(results[0].ruleId).toBe("broken-caller/would-break");
  expect(run.outputs.findings).toBe(String(results.length));

  const masking = `::add-mask::${basicCredentials(TOKEN)}\n`;
  expect(run.log.startsWith(masking)).toBe(true);
  const seen = readFileSync(join(tools, "seen"), "utf8");
  expect(seen).toMatch(/fetch.*promisor = true/s);
  const everything = [
    run.log.slice(masking.length),
    run.summary,
    seen,
    ...Object.values(filesUnder(run.temporary)),
  ].join();
  for (const secret of [TOKEN, basicCredentials(TOKEN)]) expect(everything).not.toContain(secret);
});

test("git, the API and the webhook all go through the runner's proxy", async () => {
  const scenario = await Scenario.open(edit.high());
  scenario.review("peer");
  const port = Number(new URL(scenario.github.url).port);
  const proxied = new Set();
  const note = (text) => proxied.add(text.match(/\/(api|acme|webhook)/)?.[1]);
  const proxy = createServer((incoming, outgoing) => {
    const { pathname, search } = new URL(incoming.url);
    note(pathname);
    const options = {
      host: "127.0.0.1",
      port,
      path: pathname + search,
      method: incoming.method,
      headers: incoming.headers,
    };
    incoming.pipe(request(options, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))));
  }).on("connect", (_, client) => {
    const server = connect(port, "127.0.0.1");
    client.on("error", () => server.destroy()).write("HTTP/1.1 200 OK\r\n\r\n");
    client
      .once("data", (data) => note(String(data)))
      .pipe(server)
      .pipe(client);
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void proxy.close());

  // The fake's own loopback address, in a spelling that the toolkit does not exempt from the proxy.
  const serverUrl = `http://[::ffff:7f00:1]:${port}`;
  const env = { http_proxy: `http://127.0.0.1:${proxy.address().port}` };
  const run = await scenario.runBundle({ "webhook-url": `${serverUrl}/webhook` }, { serverUrl, env });
  expect([run.exitCode, scenario.gate(), scenario.github.webhookMessages.length]).toEqual([0, OPEN, 1]);
  expect([...proxied].sort()).toEqual(["acme", "api", "webhook"]);
});
