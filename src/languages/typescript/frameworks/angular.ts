import type * as t from "@babel/types";
import { type Expr, offered } from "../../expression.js";
import type { Offer, Project } from "../../modules.js";
import { folderOf } from "../../toolkit/folders.js";
import { blanked, commentsIn, fileNameOf, HTML_COMMENT } from "../../toolkit/templates/markup.js";
import type { Extractor } from "../extract/extractor.js";
import { joinPath } from "../modules/paths.js";
import { endOf, isNamed, propertyValue, startOf, stringOf } from "../syntax/nodes.js";
import { ANGULAR_NAMES, readAngularTemplate } from "./angular-template.js";

const DECORATED_CLASS =
  /@(Component|Directive|Pipe)\s*\((.{0,50000}?)\)\s*(?:export\s+)?(?:default\s+|abstract\s+)?class\s+([\w$]+)/gs;
const SETTING = /\b(selector|name|templateUrl)\s*:\s*["'`]([^"'`]{1,1000})["'`]/g;

/** Makes a component the user of its template file, or reads the template that it holds. */
export function readComponentDecorator(x: Extractor, { decorators }: t.Class, component: Expr): void {
  for (const { expression } of decorators ?? []) {
    if (expression.type !== "CallExpression" || !isNamed(expression.callee, "Component")) continue;
    const [url, inline] = ["templateUrl", "template"].map((key) => propertyValue(expression.arguments[0], key));
    const written = stringOf(url);
    if (url && written) x.refer("reference", offered(ANGULAR_NAMES.templateAt(fileNameOf(written))), startOf(url));
    if (!inline || stringOf(inline) === undefined) continue;
    const text = blanked(x.file.text, commentsIn(x.file.text, HTML_COMMENT));
    readAngularTemplate(text, { start: startOf(inline) + 1, end: endOf(inline) - 1 }, component, x.facts);
  }
}

/** Selectors, pipes, and the two ends of each `templateUrl`. They are scanned for, as parsing every component is slow. */
export function angularOffers(project: Project): Offer[] {
  const files = project.sources.filter((path) => !project.isTest(path) && project.mentions(path, "@angular/core"));
  return files.flatMap((path) =>
    [...project.text(path).matchAll(DECORATED_CLASS)].flatMap(([, decorator, settings = "", target = ""]) =>
      [...settings.matchAll(SETTING)].flatMap(([, key, value = ""]): Offer[] => {
        const ofClass = { path, target, scope: "" };
        if (key === "selector") return selectorNames(value).map((names) => ({ ...ofClass, ...names }));
        if (key === "name")
          return decorator === "Pipe" ? [{ ...ofClass, name: ANGULAR_NAMES.pipe(value), words: [value] }] : [];
        const template = joinPath(folderOf(path), value);
        const fileName = fileNameOf(template);
        return [
          { ...ofClass, name: ANGULAR_NAMES.componentOf(template), words: [] },
          {
            name: ANGULAR_NAMES.templateAt(fileName),
            words: [fileName],
            path: template,
            target: fileName,
            scope: folderOf(path),
          },
        ];
      }),
    ),
  );
}

/** `app-card, button[appConfirm]` as an element and an attribute. */
function selectorNames(selector: string): Pick<Offer, "name" | "words">[] {
  return selector.split(",").flatMap((part) => {
    const attribute = /\[(\w+)/.exec(part)?.[1];
    if (attribute) return [{ name: ANGULAR_NAMES.attribute(attribute), words: [attribute] }];
    const tag = /^\s*([\w-]+)/.exec(part)?.[1];
    return tag ? [{ name: ANGULAR_NAMES.element(tag), words: [`<${tag}`] }] : [];
  });
}
