import { FORMAT_NAMES } from "../../render/formats.js";
import type { Command, Flag } from "../command.js";

export const COMMON_FLAGS: Record<string, Flag> = {
  repo: { value: "DIR", help: "The repository (default: the current folder)" },
  config: { value: "FILE", help: "Read the configuration from this file instead of .github/faultline.yml" },
};

const output: Flag = { value: "FILE", help: "Write to a file instead of stdout" };

function format(...choices: string[]): Flag {
  return { value: choices.join("|"), choices, help: `The output format (default: ${choices[0]})` };
}

const reportFormat = format(...FORMAT_NAMES);

export const COMMANDS: readonly Command[] = [
  {
    name: "init",
    summary: "Write the workflow, and a configuration fitted to the repository's history",
    flags: {
      yes: { help: "Ask nothing, and take the defaults" },
      forks: { help: "Write the two workflows that pull requests from forks need" },
      record: { help: "Propose a first decision record, if there is none" },
      action: { value: "OWNER/NAME@REF", help: "The copy of Faultline that the workflow runs" },
    },
    unusedFlags: ["config"],
    load: () => import("./init-command.js"),
  },
  {
    name: "report",
    summary: "Score the change from the merge base to a commit or the working tree",
    flags: {
      base: { value: "REF", help: "The branch to be merged into (default: the default branch)" },
      head: { value: "REF", help: "The commit to analyse (default: the working tree, untracked files included)" },
      format: reportFormat,
      output,
      "fail-on": { value: "LEVEL", help: "Exit 1 at this level or above: low, medium, high or critical" },
      exhaustive: { help: "Find every caller, also when the points cannot rise" },
    },
    load: () => import("./report-command.js"),
  },
  {
    name: "demo",
    summary: "Report on a pull request in a sample repository",
    flags: { format: reportFormat, output },
    unusedFlags: ["repo"],
    load: () => import("./demo-command.js"),
  },
  {
    name: "impact",
    summary: "Show the callers, decisions, history and score of code that is about to change",
    operands: ["SYMBOL|FILE"],
    flags: {},
    load: () => import("./impact-command.js"),
  },
  {
    name: "decisions",
    summary: "List the decision records and what is wrong with them",
    flags: {
      format: format("terminal", "json"),
      suggest: { help: "Print scopes to paste into the configuration, for records that declare none" },
    },
    load: () => import("./decisions-command.js"),
  },
  {
    name: "checks",
    summary: "List the checks, their rules and the level of each",
    flags: { format: format("terminal", "json") },
    load: () => import("./checks-command.js"),
  },
  {
    name: "graph",
    summary: "Print the whole call graph of the working tree",
    flags: { format: format("json", "sqlite"), output },
    load: () => import("./graph-command.js"),
  },
  {
    name: "routes",
    summary: "List the working tree's routes, with their full paths and middleware",
    flags: { format: format("terminal", "json"), output },
    load: () => import("./routes-command.js"),
  },
  {
    name: "replay",
    summary: "Score past commits as pull requests, to see what the gate would have done",
    flags: {
      last: { value: "N", help: "How many first-parent commits (default: 100)" },
      head: { value: "REF", help: "The newest of them (default: HEAD)" },
      "skip-bots": { help: "Leave out the commits of bots such as Dependabot" },
      format: format("terminal", "json", "html"),
      output,
    },
    load: () => import("./replay-command.js"),
  },
  {
    name: "tool",
    aliases: ["cli"],
    summary: "Run one of the MCP server's tools and print its JSON",
    operands: ["NAME", "[JSON]"],
    flags: {},
    load: () => import("./tool-command.js"),
  },
  {
    name: "mcp",
    summary: "Serve the tools to a coding agent, on stdio or on loopback",
    flags: {
      http: { value: "PORT", help: "Serve MCP at /mcp and JSON-RPC at /rpc instead of stdio (0 picks a free port)" },
    },
    load: () => import("./mcp-command.js"),
  },
];
