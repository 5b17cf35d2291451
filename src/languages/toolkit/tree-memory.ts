// Copies a tree out of tree-sitter's memory. The library's cursor takes seven calls into WASM for each node,
// which costs as much as parsing. The offsets are those of `subtree.h` and `parser.h` for 32 bits, and
// a test compares the result with the cursor's for every grammar.
import type { Language as Grammar, Tree } from "web-tree-sitter";
import type { Span } from "../facts.js";
import { SyntaxNode } from "./syntax-node.js";

export interface SyntaxTree {
  root: SyntaxNode;
  comments: SyntaxNode[];
  /** Where the parser had to skip or invent text. */
  errors: Span[];
}

const GRAMMAR = { productions: 28, fields: 32, aliasesPerRow: 36, slices: 64, entries: 68, types: 76, aliases: 84 };

/** A subtree is a slot that holds either a small leaf or the address of a record. */
const SLOT_BYTES = 8;
const LEAF = { flags: 0, symbol: 1, padding: 6, size: 7 };
const RECORD = { padding: 4, size: 16, children: 36, symbol: 40, flags: 44, production: 66 };
const LEAF_FLAG = { isLeaf: 1, visible: 2, extra: 8, missing: 32 };
const RECORD_FLAG = { visible: 1, extra: 4, missing: 512 };

interface NodeType {
  name: string;
  named: boolean;
  comment: boolean;
}

/** What one rule of the grammar says of its children, by position. Comments have no position. */
interface Production {
  roles: (string | undefined)[];
  aliases: (NodeType | undefined)[];
}

/** A grammar's tables, read once. */
export interface GrammarTables {
  /** By symbol. */
  types: NodeType[];
  productions: Production[];
}

const ERROR_TYPE: NodeType = { name: "ERROR", named: true, comment: false };

const addressOf = (handle: Grammar | Tree): number => (handle as unknown as [number])[0];

export function readTables(grammar: Grammar, memory: DataView): GrammarTables {
  const short = (address: number): number => memory.getUint16(address, true);
  const field = (offset: number): number => memory.getUint32(addressOf(grammar) + offset, true);
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, symbol): NodeType => {
    const id = short(field(GRAMMAR.types) + 2 * symbol);
    const name = grammar.nodeTypeForId(id) ?? "";
    const named = grammar.nodeTypeIsNamed(id);
    return { name, named, comment: named && name.endsWith("comment") };
  });
  const width = short(addressOf(grammar) + GRAMMAR.aliasesPerRow);
  const rolesOf = (production: number): Production["roles"] => {
    const roles: Production["roles"] = new Array(width).fill(undefined);
    const slice = field(GRAMMAR.slices) + 4 * production;
    for (let index = 0; field(GRAMMAR.fields) > 0 && index < short(slice + 2); index++) {
      const entry = field(GRAMMAR.entries) + 4 * (short(slice) + index);
      const isInherited = memory.getUint8(entry + 3) !== 0;
      if (!isInherited) roles[memory.getUint8(entry + 2)] ??= grammar.fields[short(entry)] ?? undefined;
    }
    return roles;
  };
  const aliasesOf = (production: number): Production["aliases"] =>
    Array.from({ length: width }, (_, position) => {
      const symbol = production && short(field(GRAMMAR.aliases) + 2 * (production * width + position));
      return symbol === 0 ? undefined : types[symbol];
    });
  const productions = Array.from({ length: field(GRAMMAR.productions) }, (_, production) => ({
    roles: rolesOf(production),
    aliases: aliasesOf(production),
  }));
  return { types, productions };
}

/** One tree on its way out. Tree-sitter counts bytes of UTF-16, so its lengths are halved. */
export class TreeCopy {
  private readonly comments: SyntaxNode[] = [];
  private readonly errors: Span[] = [];
  /** The nodes whose children are still to be copied, and their records. A stack, since code can nest deeply. */
  private readonly waiting: SyntaxNode[] = [];
  private readonly records: number[] = [];
  private readonly children: SyntaxNode[] = [];
  private childCount = 0;

  constructor(
    private readonly memory: DataView,
    private readonly tables: GrammarTables,
    private readonly text: string,
  ) {}

  of(tree: Tree): SyntaxTree {
    const { comments, errors, waiting, records, children } = this;
    const { typeId, startIndex, endIndex } = tree.rootNode;
    const type = this.tables.types[typeId] ?? ERROR_TYPE;
    const root = new SyntaxNode(type.name, undefined, type.named, startIndex, endIndex, undefined, this.text);
    if (type === ERROR_TYPE) errors.push({ start: startIndex, end: endIndex });
    this.queue(root, this.memory.getUint32(addressOf(tree), true));
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      this.childCount = 0;
      this.copyChildren(records.pop() as number, node.start, node, undefined);
      node.children = children.slice(0, this.childCount);
    }
    const inOrder = (a: Span, b: Span): number => a.start - b.start;
    return { root, comments: comments.sort(inOrder), errors: errors.sort(inOrder) };
  }

  private queue(node: SyntaxNode, record: number): void {
    if (record & LEAF_FLAG.isLeaf || this.memory.getUint32(record + RECORD.children, true) === 0) return;
    this.waiting.push(node);
    this.records.push(record);
  }

  /** A hidden subtree gives way to its children, which inherit its role. */
  private copyChildren(record: number, start: number, parent: SyntaxNode, inheritedRole: string | undefined): void {
    const { memory, tables } = this;
    const firstSlot = record - SLOT_BYTES * memory.getUint32(record + RECORD.children, true);
    if (firstSlot === record) return;
    const { roles, aliases } = tables.productions[memory.getUint16(record + RECORD.production, true)] as Production;
    let end = start;
    let position = 0;
    for (let slot = firstSlot; slot < record; slot += SLOT_BYTES) {
      const child = memory.getInt32(slot, true);
      const isLeaf = (child & LEAF_FLAG.isLeaf) !== 0;
      const flag = isLeaf ? LEAF_FLAG : RECORD_FLAG;
      const flags = isLeaf ? memory.getUint8(slot + LEAF.flags) : memory.getUint16(child + RECORD.flags, true);
      const padding = isLeaf ? memory.getUint8(slot + LEAF.padding) : memory.getUint32(child + RECORD.padding, true);
      const size = isLeaf ? memory.getUint8(slot + LEAF.size) : memory.getUint32(child + RECORD.size, true);
      // The first child's padding is its parent's.
      const from = slot === firstSlot ? end : end + (padding >> 1);
      end = from + (size >> 1);
      const isExtra = (flags & flag.extra) !== 0;
      const role = isExtra ? undefined : (roles[position] ?? inheritedRole);
      const alias = isExtra ? undefined : aliases[position++];
      if (!alias && (flags & flag.visible) === 0) {
        if (!isLeaf) this.copyChildren(child, from, parent, role);
        continue;
      }
      const symbol = isLeaf ? memory.getUint8(slot + LEAF.symbol) : memory.getUint16(child + RECORD.symbol, true);
      const type = alias ?? tables.types[symbol] ?? ERROR_TYPE;
      const node = new SyntaxNode(type.name, role, type.named, from, end, parent, this.text);
      if (type === ERROR_TYPE || flags & flag.missing) this.errors.push({ start: from, end });
      if (type.comment) this.comments.push(node);
      else this.children[this.childCount++] = node;
      if (type.named && !type.comment) this.queue(node, child);
    }
  }
}
