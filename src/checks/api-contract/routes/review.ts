import type { Route } from "../../../graph/routes/route.js";
import { listRoutes } from "../../../graph/routes/routes.js";
import { groupBy, sortedUnique } from "../../../model/collections.js";
import { counted } from "../../../model/text.js";
import type { CheckContext } from "../../check.js";
import { formerPlaceOf, placeOf, type Review } from "../drafts.js";
import type { ContractDraft } from "../rules.js";
import { productionFiles } from "../search.js";
import { type Client, Clients } from "./clients.js";
import { type LostRoute, routeEdits } from "./edits.js";
import { isRewritten } from "./rewrites.js";

const ASK_OUTSIDERS = "No client was found in the repository. Check for others, such as links and apps.";

export async function reviewRoutes(context: CheckContext): Promise<Review> {
  const { comparison } = context.diff;
  const { lost, narrowed, added } = routeEdits(comparison);
  const isInside = ({ file }: Route): boolean => context.files.isInside(file);
  const successors = new Set(lost.map(({ successor }) => successor));
  const additions = added
    .filter((route) => isInside(route) && !successors.has(route) && !(route.partial && lost.length > 0))
    .map((route) => ({ name: route.name, ...placeOf(route) }));
  if (lost.length + narrowed.length === 0) return { drafts: [], additions };

  const files = await productionFiles(context, "head");
  const clients = new Clients(files, listRoutes(comparison.head), added);
  const drafts = lost
    .filter(({ route }) => isInside(route))
    .map((loss) => (isRewritten(loss.route, files) ? { ...loss, doubtful: true } : loss))
    .map((loss) => describe(loss, clients.of(loss.route), context));
  for (const route of narrowed.filter(isInside)) {
    const [client, ...others] = clients.of(route);
    if (!client) continue;
    const refused = { ...route, name: `${client.method} ${route.path}` };
    drafts.push(describe({ route: refused, successor: undefined, doubtful: false }, [client, ...others], context));
  }
  const unasked = drafts.filter(({ evidence }) => evidence?.length === 0);
  const byFile = [...groupBy(unasked, ({ file, at }) => `${at} ${file}`).values()];
  return { drafts: [...drafts.filter((draft) => !unasked.includes(draft)), ...byFile.flatMap(asOne)], additions };
}

/** A controller that moves or goes takes all its routes along, which is one piece of news. */
function asOne([first, ...others]: readonly ContractDraft[]): ContractDraft[] {
  if (!first || others.length === 0) return first ? [first] : [];
  const rest = counted(others.length, "more route");
  const message = `${first.message} The same goes for ${rest} in its file.`;
  const evidence = others.map(({ file, line, at, message: text }) => ({
    file,
    ...(line && { line }),
    ...(at && { at }),
    text,
  }));
  return [{ ...first, message, evidence }];
}

function describe(loss: LostRoute, clients: readonly Client[], { files }: CheckContext): ContractDraft {
  const { route, successor, doubtful } = loss;
  const sure = clients.filter(({ certain }) => certain);
  const isCertain = sure.length > 0 && !doubtful;
  const removal = doubtful ? "may no longer be served" : "is removed";
  const event = `\`${route.name}\` ${successor ? `becomes \`${successor.name}\`` : removal}`;
  const changed = files.inside.filter(({ kind }) => kind === "source").map(({ path }) => path);
  const where = successor ? placeOf(successor) : formerPlaceOf(route);
  const draft = {
    about: route.name,
    ...where,
    evidence: clients.map(({ file, line, text }) => ({ file, line, text })),
    causes: changed.includes(where.file) ? [where.file] : changed,
  };
  if (clients.length === 0) {
    return {
      ...draft,
      rule: "route-removed",
      message: `${event}.`,
      remedy: ASK_OUTSIDERS,
    };
  }
  const named = isCertain ? sure : clients;
  const others = sortedUnique(named.map(({ file }) => file)).length - 1;
  const who = `\`${named[0]?.file}:${named[0]?.line}\`${others > 0 ? ` and ${others} more` : ""}`;
  const verb = isCertain ? `still ask${others > 0 ? "" : "s"}` : "may still ask";
  return {
    ...draft,
    rule: isCertain ? "route-still-used" : "route-removed",
    message: `${event}, and ${who} ${verb} for ${successor ? "the old one" : "it"}.`,
    remedy: "Keep the route until its clients have moved.",
  };
}
