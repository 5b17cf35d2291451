import type { Project } from "../../modules.js";
import { inFolder } from "../../toolkit/folders.js";

const EXPORT_LIST = /^__all__[ \t]*(?::[^=\n]{0,80})?=[ \t]*[[(]((?:[^\])#]|#.*)*)[\])][ \t]*(?:#.*)?$/m;

const NAME_IN_TOML = /^\[(?:project|tool\.poetry)\]\n(?:(?!\[).*\n){0,200}?name *= *["']([\w.-]+)/m;
const NAME_IN_SETUP = /\bname *= *["']?([\w.-]+)/;

const KEPT_PRIVATE = /Private :: Do Not Upload|^package(?:-mode)? *= *false/m;

/** The names in `__all__`, when one literal list gives them all. */
export function publicNames(text: string): Set<string> | undefined {
  const entries = EXPORT_LIST.exec(text)?.[1]?.replace(/#.*/g, "");
  if (entries === undefined || text.match(/^[ \t]*__all__\b/gm)?.length !== 1) return undefined;
  const quoted = /["'](\w+)["']/g;
  if (/[^\s,]/.test(entries.replace(quoted, ""))) return undefined;
  return new Set([...entries.matchAll(quoted)].map(([, name = ""]) => name));
}

/** The name of the distribution that is built from this folder, if one is. */
export function publishedName(folder: string, project: Project): string | undefined {
  const [toml = "", ...setups] = ["pyproject.toml", "setup.cfg", "setup.py"].map((file) =>
    project.text(inFolder(folder, file)),
  );
  if ([toml, ...setups].some((text) => KEPT_PRIVATE.test(text))) return undefined;
  const built = toml.includes("[build-system]") ? NAME_IN_TOML.exec(toml)?.[1] : undefined;
  return built ?? setups.map((text) => NAME_IN_SETUP.exec(text)?.[1]).find(Boolean);
}
