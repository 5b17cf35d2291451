import type { ProductionRules } from "../language.js";

// Django's settings and URL tables name modules in strings: `INSTALLED_APPS`, `include("vendor.urls")`.
const NAMES_MODULES = /\b(?:INSTALLED_APPS|urlpatterns|MIDDLEWARE)\b/;
const DOTTED_NAME = /(?:^\s*|[[,] ?|\binclude\()["']([A-Za-z_][\w.]{0,200})["']/gm;
const LOADED_WITH_APP = ["models", "admin", "apps", "tasks"];

export const production: ProductionRules = {
  roots: /(?:^|\/)(?:management\/commands\/|templatetags\/|migrations\/(?=\d))(?=[^/]*\.py$)/,
  ships: (path) => (/(?:^|\/)conftest\.py$/.test(path) ? false : undefined),
  bringsIn(from, project, modules) {
    const text = project.text(from);
    if (!NAMES_MODULES.test(text)) return [];
    const specifiers = [...text.matchAll(DOTTED_NAME)].flatMap(([, name = ""]) => {
      const app = name.replace(/\.apps\.\w+$/, "");
      const module = name.replace(/\.[A-Z]\w*$/, "");
      return [...(name.includes(".") ? [module] : []), ...LOADED_WITH_APP.map((part) => `${app}.${part}`)];
    });
    return specifiers.flatMap((specifier) => {
      const target = modules.resolve(specifier, from);
      return typeof target === "string" ? [] : target.files("");
    });
  },
};
