import type { CheckContext } from "../../../check.js";
import { Unreadable } from "../../../input/text.js";
import { joinReviews, placeOf, type Review, unreadable } from "../../drafts.js";
import type { ContractDraft } from "../../rules.js";
import { mayBreak, removal, schemaGone } from "../breaks.js";
import { Sides } from "../sides.js";
import { type Documents, Node, readDocuments } from "./documents.js";
import { MessageComparison } from "./messages.js";
import { type Operation, operationsOf, unresolvedPaths } from "./operations.js";
import { compareSchemas, unfollowed } from "./schemas.js";

export async function reviewOpenApi(context: CheckContext, paths: readonly string[]): Promise<Review> {
  const { change, sources } = context;
  const before = await readDocuments(sources, change.mergeBase, paths);
  const after = await readDocuments(sources, change.head, paths);
  const [oldRoots, newRoots] = [rootsOf(before, paths), rootsOf(after, paths)];
  const unread = unreadableAmong(before, after, context);
  const unreadFiles = new Set(unread.map(({ file }) => file));
  const headPathOf = (file: string): string =>
    change.files.find(({ previousPath }) => previousPath === file)?.path ?? file;
  const comparable = oldRoots.filter(({ file }) => !unreadFiles.has(headPathOf(file)));
  const sides = new Sides(context, comparable.flatMap(operationsOf), newRoots.flatMap(operationsOf), unread);

  const drafts: ContractDraft[] = [];
  const comparisons: MessageComparison[] = [];
  for (const root of comparable) {
    const successor = newRoots.find(({ file }) => file === headPathOf(root.file));
    const operations = sides.old.filter(({ file }) => file === root.file);
    const lost = operations.filter((old) => !sides.successorOf(old));
    if (!successor && lost.length > 0 && lost.length === operations.length) {
      drafts.push(schemaGone("OpenAPI description", root.file));
      continue;
    }
    const hidden = successor ? unresolvedPaths(successor) : new Map<string, Node>();
    drafts.push(...[...hidden].flatMap(([path, item]) => unfollowed(unresolvedPaths(root).get(path), item)));
    for (const old of operations) {
      const now =
        sides.successorOf(old) ?? sides.now.find(({ file, name }) => file === successor?.file && name === old.name);
      if (now) comparisons.push(new MessageComparison(old, now));
      if (successor && now && now.id !== old.id) drafts.push(movedBase(old, now, successor));
      if (!now && !hidden.has(old.name.replace(/^\w+ /, ""))) drafts.push(removedOperation(old));
    }
  }
  const schemas = compareSchemas(comparisons.flatMap((comparison) => comparison.schemas));
  const found = [...drafts, ...comparisons.flatMap((comparison) => comparison.drafts), ...schemas.drafts];
  const additions = sides.now.filter(({ id }) => !sides.had(id)).map(({ name, node }) => ({ name, ...placeOf(node) }));
  const causes = change.files.map(({ path }) => path).filter((path) => before.has(path) || after.has(path));
  const withCauses = (draft: ContractDraft): ContractDraft =>
    causes.includes(draft.file) ? draft : { ...draft, causes };
  return joinReviews([
    { drafts: oneForEachLine([...unread, ...found]).map(withCauses), additions },
    { drafts: [], additions: schemas.additions },
  ]);
}

function rootsOf(documents: Documents, paths: readonly string[]): Node[] {
  const roots = paths.flatMap((path) => {
    const data = documents.get(path);
    return data && !(data instanceof Unreadable) ? new Node(data, path, documents) : [];
  });
  return roots.filter((root) => root.get("openapi") ?? root.get("swagger"));
}

function unreadableAmong(before: Documents, after: Documents, { files }: CheckContext): ContractDraft[] {
  return files.inside.flatMap(({ path, previousPath = path }) => {
    const [old, now] = [before.get(previousPath), after.get(path)];
    if (now instanceof Unreadable) return unreadable({ file: path }, now);
    return old instanceof Unreadable ? unreadable({ file: previousPath, at: "mergeBase" }, old) : [];
  });
}

function removedOperation({ id, name, node }: Operation): ContractDraft {
  return removal(id, `the operation \`${name}\``, node, node.is("deprecated"));
}

function movedBase(old: Operation, now: Operation, root: Node): ContractDraft {
  const message = `The API's base path changes from \`${old.base || "/"}\` to \`${now.base || "/"}\`. Clients may still use the old one.`;
  return mayBreak(`${old.file} base`, message, root.get("basePath") ?? root.get("servers") ?? root);
}

/** One edit of a shared component shows in every operation and direction that uses it. */
function oneForEachLine(drafts: readonly ContractDraft[]): ContractDraft[] {
  const identity = ({ rule, file, line, at, message }: ContractDraft): string =>
    [rule, file, line, at, message.replace(/(?: in the (?:request|response))? of `[A-Z]+ [^`]*`/, "")].join();
  return [...new Map(drafts.toReversed().map((draft) => [identity(draft), draft])).values()];
}
