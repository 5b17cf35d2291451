import { DockerfileParser } from "dockerfile-ast";
import { describeEdits, locationOf, type Part, type PartEdit, type Setting } from "./parts.js";
import type { DeploymentDraft } from "./rules.js";

/** Each instruction is a setting under its keyword. Labels change nothing that runs. */
export function readDockerfile(text: string, file: string): Part[] {
  const settings = DockerfileParser.parse(text)
    .getInstructions()
    .map((instruction) => ({
      key: instruction.getKeyword(),
      value: instruction
        .getArguments()
        .map((word) => word.getValue())
        .join(" "),
      line: instruction.getRange().start.line + 1,
    }));
  return [
    { name: file, file, line: 1, settings: settings.filter(({ key }) => key !== "LABEL" && key !== "MAINTAINER") },
  ];
}

export function reviewDockerfile(edit: PartEdit): DeploymentDraft {
  const { lost, gained } = edit;
  const location = locationOf(edit);
  const [old, now] = [lost, gained].map((settings) => settings.filter(({ key }) => key === "FROM")) as [
    Setting[],
    Setting[],
  ];
  const onlyImages =
    old.length > 0 && old.length === now.length && old.length + now.length === lost.length + gained.length;
  if (!onlyImages) return { rule: "infrastructure", about: location.file, message: describeEdits([edit]), ...location };
  const isPatch = old.every(({ value }, position) => lineOf(value) === lineOf(now[position]?.value ?? ""));
  const [from, to] = [old, now].map(([first]) => imageOf(first?.value ?? ""));
  const message =
    from === to
      ? `Updates the digest of the base image \`${to}\`.`
      : `Moves the base image from \`${from}\` to \`${to}\`.`;
  return { rule: isPatch ? "image-patch" : "infrastructure", about: location.file, message, ...location };
}

function imageOf(from: string): string {
  return from.replace(/@sha256:\w+| AS .*/gi, "");
}

/** The image without its digest and patch version. */
function lineOf(from: string): string {
  return imageOf(from).replace(/(\d+\.\d+)\.\d+(?:_\d+)?/g, "$1");
}
