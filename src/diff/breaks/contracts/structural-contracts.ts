import { parameterAt } from "../../../graph/resolve/signature-fit.js";
import { namedIn } from "../../../graph/resolve/value.js";
import type { Use, UseSearch } from "../../../graph/search/use-search.js";
import type { Expr } from "../../../languages/expression.js";
import { linesAt } from "../../../languages/toolkit/guards.js";
import type { Entity } from "../../../source/entity.js";
import { isPrelude } from "../../../source/prelude.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { Comparison } from "../../comparison.js";
import type { SymbolChange } from "../../symbols/symbol-diff.js";
import type { BreakList } from "../break-list.js";
import { keepsItsSignature, membersOf } from "./demands.js";

/** A place where a value is taken as an interface. */
interface Conversion {
  file: SourceFile;
  offset: number;
  type: Entity | undefined;
}

// What follows the interface in `var _ Store = &Disk{}` and `var _ Store = (*Disk)(nil)`, up to the type's name.
const ASSIGNED = /^\w+ *= *(?:&|\(\*|new\()?(?:\w+\.)?(?=\w+(?:\{|\)))/;

// Up to the name in `return &Disk{`, or in `return disk`.
const RETURNED = /\breturn (?:&?(?:\w+\.)?(?=\w+\{)|(?=(\w+)(?:,|$)))/gm;

/** Where no type names its interfaces, one that lost a method breaks the places that use it as that interface. */
export function findLostConformance(breaks: BreakList): void {
  const { comparison } = breaks;
  const checked = new Set<Entity>();
  for (const change of comparison.changes) {
    for (const contract of interfacesAtStake(comparison, change)) {
      if (checked.size === checked.add(contract).size) continue;
      const search = comparison.head.searchFor(contract.file);
      for (const { file, offset, type } of conversionsTo(search, contract)) {
        const lacking = type && lackingMethod(search, type, contract);
        if (!type || !lacking || lackedBefore(comparison, type, contract)) continue;
        const reason = `\`${type.name}\` no longer implements \`${contract.name}\`: it lacks a fitting \`${lacking.name}\``;
        breaks.add({ reason, blame: change, file, offset });
      }
    }
  }
}

/** The interfaces at the head that gain or reshape a method, or that ask for one which a type loses. */
function interfacesAtStake({ head }: Comparison, found: SymbolChange): Entity[] {
  const { change, before, after } = found;
  const method = before ?? after;
  if (method?.kind !== "method" || change === "cosmetic" || keepsItsSignature(found)) return [];
  if (after?.parent?.definition.structural) return [after.parent];
  const project = before?.definition.owner ? head.languageSearch(before.file.path)?.project : undefined;
  const owners = project?.entitiesNamed(method.name).map(({ parent }) => parent as Entity) ?? [];
  return owners.filter(({ definition }) => definition.structural);
}

function lackingMethod({ resolver }: UseSearch, type: Entity, contract: Entity): Entity | undefined {
  const count = ({ definition }: Entity): number | undefined => definition.signature?.parameters.length;
  return [...resolver.hierarchy.ancestorsOf(contract)].flatMap(membersOf).find((wanted) => {
    const found = resolver.members.of({ is: "instance", type, typeArguments: [] }, wanted.name, 0);
    const own = namedIn(found).map(({ entity }) => entity);
    const differs = own.length > 0 && own.every((method) => method.isCallable && count(method) !== count(wanted));
    return wanted.isCallable && (found.is === "missing" || differs);
  });
}

function lackedBefore({ base }: Comparison, type: Entity, contract: Entity): boolean {
  const [oldType, oldContract] = [type, contract].map(
    ({ file, name }) => base.file(file.path)?.module.membersNamed(name)[0],
  );
  return Boolean(oldType && oldContract && lackingMethod(base.searchFor(oldType.file), oldType, oldContract));
}

function conversionsTo(search: UseSearch, contract: Entity): Conversion[] {
  const { uses } = search.usesOf(contract, "all");
  const users = new Set(uses.map(({ file, reference }) => file.symbolAt(reference.offset)));
  const functions = [...users].filter(({ isCallable }) => isCallable);
  return [
    ...uses.flatMap((use) => assigned(search, use)),
    ...functions.flatMap((user) => [...returned(search, user, contract), ...passed(search, user, contract)]),
  ];
}

function assigned(search: UseSearch, { file, reference: { offset } }: Use): Conversion[] {
  const { text } = file.source;
  const lead = ASSIGNED.exec(text.slice(offset, offset + 200));
  const isVariable = /^\s*(?:var )?\w+ +(?:\w+\.)?\w+ *=/.test(linesAt({ text, offset }).line);
  return lead && isVariable ? [typeNamedAt(search, file, offset + lead[0].length)] : [];
}

function returned(search: UseSearch, user: Entity, contract: Entity): Conversion[] {
  const { signature, bodyStart = 0, end } = user.definition;
  const result = signature?.returns.op === "record" ? signature.returns.fields.get("0") : signature?.returns;
  const body = user.file.source.text.slice(bodyStart, end);
  // A closure's `return` is its own.
  if (!bodyStart || typeOf(search, user.file, result) !== contract || /\bfunc\(/.test(body)) return [];
  return [...body.matchAll(RETURNED)].map(({ 0: lead, 1: variable, index }) => {
    const offset = bodyStart + index + lead.length;
    const built = variable && new RegExp(`\\b${variable} := &?(?:\\w+\\.)?(?=\\w+\\{)`).exec(body);
    return { ...typeNamedAt(search, user.file, built ? bodyStart + built.index + built[0].length : offset), offset };
  });
}

function passed(search: UseSearch, callee: Entity, contract: Entity): Conversion[] {
  const { signature } = callee.definition;
  const isContract = (declared: Expr | undefined): boolean => typeOf(search, callee.file, declared) === contract;
  if (!signature?.parameters.some(({ value }) => isContract(value))) return [];
  return search
    .usesOf(callee, "all")
    .uses.flatMap(({ file, reference, target }) =>
      (reference.arguments?.positional ?? [])
        .filter((_, position) => isContract(parameterAt(signature, position - target.receiverArguments)?.value))
        .map((argument) => ({ file, offset: reference.offset, type: typeOf(search, file, argument) })),
    );
}

function typeOf({ resolver }: UseSearch, file: SourceFile, expr: Expr | undefined): Entity | undefined {
  const value = expr && resolver.read(expr, resolver.frameOf(file));
  return value?.is === "instance" && !isPrelude(value.type.file) ? value.type : undefined;
}

function typeNamedAt(search: UseSearch, file: SourceFile, offset: number): Conversion {
  const reference = file.source.references.find((each) => each.offset === offset);
  const found = reference && search.resolve(file, reference).targets[0]?.entity;
  if (found?.kind === "variable") return { file, offset, type: typeOf(search, file, reference?.target) };
  return { file, offset, type: found?.isType && !found.definition.value ? found : undefined };
}
