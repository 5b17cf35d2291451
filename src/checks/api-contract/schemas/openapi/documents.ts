import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import type { Snapshot } from "../../../../git/snapshot.js";
import { loadFiles } from "../../../../graph/codebase.js";
import type { SourceCache } from "../../../../source/source-cache.js";
import type { SourceFile } from "../../../../source/source-file.js";
import { textOf, Unreadable } from "../../../input/text.js";
import { type Data, readYaml } from "../../../input/yaml.js";
import { attempt } from "../../drafts.js";

const MAX_REFERENCES_IN_A_ROW = 50;

const EMPTY: Data = { line: 1, text: "", items: [], fields: new Map() };

/** The parsed files of one snapshot, by path. */
export type Documents = Map<string, Data | Unreadable>;

/** A value in its file. */
export class Node {
  constructor(
    readonly data: Data,
    readonly file: string,
    private readonly documents: Documents,
  ) {}

  get line(): number {
    return this.data.line;
  }

  get items(): Node[] {
    return this.data.items.map((item) => this.child(item));
  }

  get entries(): [string, Node][] {
    return [...this.data.fields].map(([key, value]) => [key, this.child(value)]);
  }

  get(key: string): Node | undefined {
    const value = this.data.fields.get(key);
    return value && this.child(value);
  }

  text(key: string): string | undefined {
    return this.data.fields.get(key)?.text;
  }

  is(key: string): boolean {
    return this.text(key)?.toLowerCase() === "true";
  }

  /** What its `$ref` names, if that is in the repository. */
  get target(): Node | undefined {
    const reference = this.text("$ref");
    if (reference === undefined) return undefined;
    const file = fileNamedBy(reference, this.file);
    const root = this.documents.get(file);
    const steps = percentDecoded(reference.split("#")[1] ?? "")
      .split("/")
      .slice(1);
    const found = steps.reduce(
      (data, step) => data?.fields.get(step.replaceAll("~1", "/").replaceAll("~0", "~")) ?? data?.items[Number(step)],
      root instanceof Unreadable ? undefined : root,
    );
    return found && new Node(found, file, this.documents);
  }

  /** The end of its chain of references. It still has a `$ref` if the chain is broken or goes in a circle. */
  get resolved(): Node {
    let node: Node = this;
    for (let count = 0, next = node.target; next && count < MAX_REFERENCES_IN_A_ROW; count++, next = node.target) {
      node = next;
    }
    return node;
  }

  private child(data: Data): Node {
    return new Node(data, this.file, this.documents);
  }
}

/** A URL, or a path that leaves the repository, comes out as a path that no snapshot has. */
function fileNamedBy(reference: string, from: string): string {
  const path = percentDecoded(reference.split("#")[0] ?? "");
  if (path === "") return from;
  return /^(?:\w+:|\/)/.test(path) ? "" : posix.join(posix.dirname(from), path);
}

function filesNamedIn(data: Data, from: string): string[] {
  const reference = data.fields.get("$ref")?.text;
  const inner = [...data.items, ...data.fields.values()].flatMap((child) => filesNamedIn(child, from));
  return reference && !reference.startsWith("#") ? [fileNamedBy(reference, from), ...inner] : inner;
}

const parsed = new WeakMap<SourceFile, Data | Unreadable>();

/** Reads the descriptions and every file that they refer to, from the snapshot alone. */
export async function readDocuments(
  sources: SourceCache,
  snapshot: Snapshot,
  roots: readonly string[],
): Promise<Documents> {
  const documents: Documents = new Map();
  for (let wanted = roots; wanted.length > 0; ) {
    const unread = [...new Set(wanted)].filter((path) => snapshot.files.has(path) && !documents.has(path));
    wanted = (await loadFiles(sources, snapshot, unread)).flatMap((file) => {
      const data = parsed.get(file) ?? attempt(() => readYaml(textOf(file))[0] ?? EMPTY);
      parsed.set(file, data);
      documents.set(file.path, data);
      return data instanceof Unreadable ? [] : filesNamedIn(data, file.path);
    });
  }
  return documents;
}
