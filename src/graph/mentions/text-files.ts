import { extensionOf, languageOf } from "../../languages/registry.js";
import { folderOf } from "../../languages/toolkit/folders.js";
import { groupBy } from "../../model/collections.js";

const extensions = (list: string): Set<string> => new Set(list.split(/\s+/));

const TEMPLATES = extensions(`.html .htm .xhtml .jinja .jinja2 .j2 .njk .twig .hbs .handlebars .mustache .liquid .ejs
  .pug .mako .jsp .jspx .tag .ftl .ftlh .vm .jte .peb .tmpl .gohtml .gotmpl .tpl .templ .cshtml .razor .aspx .ascx .tera`);

const CONFIGURATION = extensions(`.xml .xaml .axaml .fxml .config .yml .yaml .toml .ini .cfg .conf .properties .json
  .factories .imports .tf .service .sh`);

const CONFIGURATION_NAME = /(?:^|\/)(?:(?:Dockerfile|Procfile)[^/]*|Makefile|META-INF\/services\/[^/]+)$/;

// Prose, translations, lock files and descriptions of an API name code, but never run it.
const ONLY_DESCRIBES =
  /(?:^|\/)(?:docs?|(?:java|api)docs?|locales?|lang|i18n|intl|translations?|fixtures|__snapshots__|\.idea|\.vscode)\/|(?:[.-]lock|baseline|suppressions?|openapi|swagger|changelog)[^/]*$/i;

// More configuration files of one kind than this in one folder are data.
const MAX_ALIKE = 200;

export function isTemplateText(path: string): boolean {
  return TEMPLATES.has(extensionOf(path));
}

/** The files that are no code, and through which a framework may still call code by its name. */
export function textFilesAmong(paths: readonly string[]): string[] {
  const isConfiguration = (path: string): boolean =>
    CONFIGURATION.has(extensionOf(path)) || (CONFIGURATION_NAME.test(path) && !languageOf(path));
  const named = paths.filter((path) => (isTemplateText(path) || isConfiguration(path)) && !ONLY_DESCRIBES.test(path));
  const alike = groupBy(named, (path) => `${folderOf(path)} ${extensionOf(path)}`);
  const isData = (group: string[]): boolean => group.length > MAX_ALIKE && !group.some(isTemplateText);
  return [...alike.values()].flatMap((group) => (isData(group) ? [] : group)).sort();
}
