import type { ProductionRules, TemplateFiles } from "../../language.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";

export const VIEWS: TemplateFiles = {
  holds: (path) => /(?:^|\/)app\/views\/.*\.(?:erb|jbuilder|builder)$/.test(path),
  dependency: /\b(?:rails|railties|action(?:pack|view))\b/,
  isEvident: (path, has) => foldersAbove(folderOf(path)).some((folder) => has(inFolder(folder, "config/routes.rb"))),
};

export const RAILS_PRODUCTION: ProductionRules = {
  // Rails takes in all that is below these, so no name there means anything.
  roots: /(?:^|\/)app\/(?:controllers|models|views|helpers|jobs|mailers|services)\/(?=.*(?<!_spec)\.(?:rb|erb)$)/,
  ships: (path) => (/(?:^|\/)config\/environments\/test\.rb$/.test(path) ? false : undefined),
};
