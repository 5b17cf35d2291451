import { offered } from "../../expression.js";
import type { Facts } from "../../facts.js";
import type { Offer, Project } from "../../modules.js";
import { groupSpan } from "../../toolkit/templates/expressions.js";
import { blanked, commentsIn, fileNameOf, markupTokens, wholeTemplate } from "../../toolkit/templates/markup.js";

const NAMES = {
  filter: (name: string) => `|${name}`,
  /** A tag of Django's, or a global function of Jinja's. */
  tag: (name: string) => `{% ${name} %}`,
  template: (name: string) => `<template ${name}>`,
};

const CODE = /\{\{.{1,4000}?\}\}|\{%.{1,4000}?%\}/gs;
const USES: [RegExp, (name: string) => string][] = [
  [/(?:\||^\{%[-+]?\s*filter\s)\s*(\w+)/dg, NAMES.filter],
  [/^\{%[-+]?\s*(\w+)/dg, NAMES.tag],
  [/(?<![\w.|])(\w+)\(/dg, NAMES.tag],
  [/["']([\w./-]+\.\w+)["']/dg, NAMES.template],
];

// `@register.filter(name="cents")` and its kin, down to the function that they decorate.
const DECORATED =
  /^@[\w.]+\.(?:app_)?(filter|simple_tag|simple_block_tag|inclusion_tag|tag|template_filter|template_global)\b(.{0,1000}?)^(?:async )?def (\w+)/gms;
// `register.filter("cents", cents)` and `env.filters["cents"] = cents`.
const REGISTERED =
  /\b(?:register\.(filter|tag)\(|(filters|globals)\[)\s*["'](\w+)["']\s*(?:,|\]\s*=)\s*(\w+)\s*(?:\)|$)/gm;
const REGISTRY_WORDS = [
  "Library",
  "jinja2",
  "jinja_env",
  "template_filter",
  "template_global",
  "app_template_filter",
  "app_template_global",
];

const TEMPLATE_NAME = /^["']([\w./-]+\.(?:html?|txt|xml|jinja2?|j2|md|svg|json|js|css))["']$/;

/** A Django or Jinja template is one symbol. It uses filters, tags and other templates. */
export function extractTemplate(source: string, path: string, { tokens }: { tokens: boolean }): Facts {
  const comments = commentsIn(source, ["{#", "#}"]);
  const text = blanked(source, comments);
  const facts = wholeTemplate(text, path, comments);
  for (const { 0: code, index } of text.matchAll(CODE)) {
    for (const [pattern, nameOf] of USES) {
      for (const match of code.matchAll(pattern)) {
        const offset = groupSpan(match, 1, index)?.start ?? index;
        facts.references.push({ kind: "call", target: offered(nameOf(match[1] ?? "")), offset });
      }
    }
  }
  const keepsSpace = !/\.html?(?:\.\w+)?$/.test(path);
  return tokens ? { ...facts, tokens: markupTokens(text, { start: 0, end: text.length }, keepsSpace) } : facts;
}

/** Makes a string such as `"loans/list.html"` in Python code a use of that template. */
export function noteTemplateName(literal: string, offset: number, facts: Facts): void {
  const name = TEMPLATE_NAME.exec(literal)?.[1];
  if (name) facts.references.push({ kind: "reference", target: offered(NAMES.template(name)), offset });
}

/** Each template by its path under `templates/`, and the functions that are registered for templates. */
export function templateOffers(project: Project): Offer[] {
  if (project.templates.length === 0) return [];
  const templates = project.templates.map((path) => {
    const name = /^(?:.*\/)?(?:templates|jinja2)\/(.+)$/.exec(path)?.[1] ?? fileNameOf(path);
    return { name: NAMES.template(name), words: [name], path, target: fileNameOf(path), scope: "" };
  });
  const registries = project.sources.filter((path) => REGISTRY_WORDS.some((word) => project.mentions(path, word)));
  return [...templates, ...registries.flatMap((path) => functionOffers(project.text(path), path))];
}

function functionOffers(text: string, path: string): Offer[] {
  const offer = (kind: string, word: string, target: string): Offer => {
    const name = kind.includes("filter") ? NAMES.filter(word) : NAMES.tag(word);
    return { name, words: [word], path, target, scope: "" };
  };
  const decorated = [...text.matchAll(DECORATED)].map(([, kind = "", rest = "", target = ""]) => {
    const given = /\bname\s*=\s*["'](\w+)["']/.exec(rest) ?? /^\(\s*["'](\w+)["']/.exec(rest);
    return offer(kind, given?.[1] ?? target, target);
  });
  const registered = [...text.matchAll(REGISTERED)].map(([, method, table, word = "", target = ""]) =>
    offer(method ?? table ?? "", word, target),
  );
  return [...decorated, ...registered];
}
