import type { Change } from "../../diff/change.js";
import type { FileDiff } from "../../diff/files/file-diff.js";
import type { Snapshot } from "../../git/snapshot.js";
import { loadFiles } from "../../graph/codebase.js";
import { folderOf } from "../../languages/toolkit/folders.js";
import { groupBy } from "../../model/collections.js";
import { listNames } from "../../model/text.js";
import type { SourceFile } from "../../source/source-file.js";
import type { CheckContext } from "../check.js";
import { textOf, Unreadable } from "../input/text.js";
import { at, readYaml } from "../input/yaml.js";
import { fileLocation } from "../locations.js";
import { dataLoss, keepsData } from "./data-loss.js";
import { readDockerfile, reviewDockerfile } from "./dockerfiles.js";
import { type DeploymentKind, deploymentKindOf, namedKindOf } from "./kinds.js";
import { mayConcernFaultline } from "./own-workflow.js";
import { describeEdits, editedParts, locationOf, type Part, type PartEdit, settingsOf } from "./parts.js";
import type { DeploymentDraft } from "./rules.js";
import type { Workflow } from "./workflow.js";
import { reviewWorkflows } from "./workflow-edits.js";

/** What was read from a file's two versions. */
interface Sides<T> {
  path: string;
  before: T | undefined;
  after: T | undefined;
}

/** Reads the changed files of one kind, and judges those that could be read. */
type Review = (
  read: <T>(reader: (text: string, file: string) => T) => Sides<T>[],
  context: CheckContext,
) => DeploymentDraft[] | Promise<DeploymentDraft[]>;

const REVIEWS: Record<DeploymentKind, Review> = {
  async workflow(read, context) {
    const edits = read(readWorkflow);
    return reviewWorkflows(edits, edits.some(mayConcernFaultline) ? await untouchedWorkflows(context) : []);
  },
  async terraform(read) {
    const { loadTerraformReader } = await import("./terraform.js");
    const files = read(await loadTerraformReader());
    const blocks = files.flatMap(({ after = [] }) => after);
    return [...groupBy(files, ({ path }) => folderOf(path)).values()].flatMap((module) => reviewModule(module, blocks));
  },
  dockerfile: (read) => read(readDockerfile).flatMap((file) => editsOfFile(file).map(reviewDockerfile)),
  "code-owners": (read) => read(readCodeOwners).flatMap((file) => reviewOwners(editsOfFile(file))),
  "helm-values": (read) => inGeneral(read(readValues).flatMap(editsOfFile)),
  "helm-template": (read) => inGeneral(read(readTemplate).flatMap(editsOfFile)),
  yaml: (read) => inGeneral(editsAcross(read(readManifests))),
};

export async function reviewDeployment(
  edits: readonly { diff: FileDiff; kind: DeploymentKind }[],
  context: CheckContext,
): Promise<DeploymentDraft[]> {
  const { change } = context;
  const drafts: DeploymentDraft[] = [];
  for (const [kind, ofKind] of groupBy(edits, (edit) => edit.kind)) {
    const found = await REVIEWS[kind](<T>(reader: (text: string, file: string) => T) => {
      // A workflow that is renamed to `ci.yml.off` is gone.
      const readSide = (side: SourceFile | undefined, snapshot: Snapshot): T | undefined =>
        side && deploymentKindOf(side.path, snapshot) === kind ? reader(textOf(side), side.path) : undefined;
      return ofKind.flatMap(({ diff: { file, before, after } }) => {
        try {
          return [{ path: file.path, after: readSide(after, change.head), before: readSide(before, change.mergeBase) }];
        } catch (error) {
          const cause = error instanceof RangeError ? new Unreadable("it is nested too deeply") : error;
          if (!(cause instanceof Unreadable || cause instanceof SyntaxError)) throw error;
          drafts.push(unreadable(file.path, cause, change));
          return [];
        }
      });
    }, context);
    drafts.push(...found);
  }
  return drafts;
}

function unreadable(path: string, error: Error & { line?: number }, change: Change): DeploymentDraft {
  const message = `What \`${path}\` changes is unknown, because ${error.message}.`;
  return { rule: "unreadable", about: path, message, ...fileLocation(path, change), line: error.line };
}

function readWorkflow(text: string, file: string): Workflow | undefined {
  const [root] = readYaml(text);
  return root && { file, root };
}

/** GitHub does not run one that it cannot read, and this change did not break it. */
async function untouchedWorkflows({ change: { head, files }, sources }: CheckContext): Promise<Workflow[]> {
  const changed = new Set(files.map(({ path }) => path));
  const paths = [...head.files.keys()].filter((path) => namedKindOf(path) === "workflow" && !changed.has(path));
  return (await loadFiles(sources, head, paths)).flatMap((file) => {
    try {
      return readWorkflow(textOf(file), file.path) ?? [];
    } catch (error) {
      if (error instanceof Unreadable || error instanceof RangeError) return [];
      throw error;
    }
  });
}

function readManifests(text: string, file: string): Part[] {
  return readYaml(text).flatMap((manifest) => {
    const name = [at(manifest, "kind")?.text, at(manifest, "metadata", "name")?.text].filter(Boolean).join("/");
    return name ? [{ name, file, line: manifest.line, settings: settingsOf(manifest) }] : [];
  });
}

function readValues(text: string, file: string): Part[] {
  return [{ name: file, file, line: 1, settings: readYaml(text).flatMap((values) => settingsOf(values)) }];
}

/** A template is no YAML until Helm has run it, so its lines are compared. */
function readTemplate(text: string, file: string): Part[] {
  return linesAsSettings(text, file, (line) => /^(?:- )?([\w./-]+):/.exec(line)?.[1] ?? "{{ … }}");
}

function readCodeOwners(text: string, file: string): Part[] {
  return linesAsSettings(text, file, (line) => line.split(" ", 1)[0] ?? "");
}

function linesAsSettings(text: string, file: string, keyOf: (line: string) => string): Part[] {
  const lines = text.split("\n").map((line) =>
    line
      .replace(/(?:^|\s)#.*/, "")
      .trim()
      .replace(/\s+/g, " "),
  );
  const settings = lines.flatMap((value, index) => (value ? [{ key: keyOf(value), value, line: index + 1 }] : []));
  return [{ name: file, file, line: 1, settings }];
}

function editsAcross(files: readonly Sides<Part[]>[]): PartEdit[] {
  return editedParts(
    files.flatMap(({ before = [] }) => before),
    files.flatMap(({ after = [] }) => after),
  );
}

/** For a file that is one part, under whatever name it has now. */
function editsOfFile({ path, before = [], after = [] }: Sides<Part[]>): PartEdit[] {
  return editedParts(
    before.map((part) => (after.length > 0 ? { ...part, name: path } : part)),
    after,
  );
}

function reviewModule(files: readonly Sides<Part[]>[], blocks: readonly Part[]): DeploymentDraft[] {
  const keepers = blocks.filter(keepsData);
  const judged = editsAcross(files).map((edit) => ({ edit, loss: dataLoss(edit, keepers) }));
  const others = judged.filter(({ loss }) => !loss).map(({ edit }) => edit);
  return [...judged.flatMap(({ loss }) => loss ?? []), ...inGeneral(others)];
}

function inGeneral(edits: readonly PartEdit[]): DeploymentDraft[] {
  return [...groupBy(edits, (edit) => locationOf(edit).file)].map(([file, own]) => ({
    rule: "infrastructure",
    about: file,
    message: describeEdits(own),
    ...locationOf(own[0] as PartEdit),
  }));
}

function reviewOwners(edits: readonly PartEdit[]): DeploymentDraft[] {
  return edits.flatMap((edit) => {
    const patterns = [...new Set([...edit.lost, ...edit.gained].map(({ key }) => key))];
    const message = `Changes who owns ${listNames(patterns)}, and so who may approve changes there.`;
    return patterns.length > 0 ? [{ rule: "code-owners", about: "CODEOWNERS", message, ...locationOf(edit) }] : [];
  });
}
