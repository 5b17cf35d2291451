import type { Target } from "../../graph/resolve/resolution.js";
import { argumentMismatch } from "../../graph/resolve/signature-fit.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import type { SourceFile } from "../../source/source-file.js";

/** Whether the reference certainly fails. An overload that is gone leaves its name behind. */
export function leadsNowhere(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  const { missing, targets } = search.resolve(file, reference);
  const args = reference.arguments;
  const isAmbient = (): boolean =>
    reference.target.op === "name" && Boolean(search.project.modules.isAmbient?.(reference.target.name));
  if (missing) return !isLeftToSubclass(search, file, reference) && !isAmbient();
  if (!args || !search.project.frontend.overloads) return false;
  const overloads = targets.filter(({ entity }) => entity.isCallable);
  const fails = ({ entity, receiverArguments }: Target): boolean => {
    const { signature } = entity.definition;
    return Boolean(signature?.checked && argumentMismatch(signature, args, receiverArguments));
  };
  return overloads.length > 0 && overloads.every(fails);
}

/** Where no compiler objects, a base class may use a member of its receiver that only its subclasses have. */
function isLeftToSubclass({ project, resolver }: UseSearch, file: SourceFile, { target }: Reference): boolean {
  if (!project.frontend.duckTyped || target.op !== "member" || target.of.op !== "self") return false;
  const receiver = resolver.read(target.of, resolver.frameOf(file));
  if (receiver.is !== "instance") return false;
  return project
    .entitiesNamed(target.name)
    .flatMap((member) => resolver.hierarchy.ownerOf(member) ?? [])
    .some((owner) => resolver.hierarchy.isSubtype(owner, receiver.type));
}

/** A name that reached the top level was no member of a library's base class, so that base does not excuse it now. */
export function namesNothingInFile(search: UseSearch, file: SourceFile, reference: Reference): boolean {
  const { target } = reference;
  if (leadsNowhere(search, file, reference)) return true;
  if (target.op !== "name" || target.within === undefined || search.resolve(file, reference).found) return false;
  const { resolver } = search;
  return resolver.evaluateBinding({ ...target, within: undefined }, resolver.frameOf(file)).is === "missing";
}
