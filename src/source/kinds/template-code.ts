// Every part is bounded, so that text full of unclosed tags stays linear.
const TAG = /\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|<%.{0,5000}?%>|\$\{.{0,500}?\}|<#\w.{0,500}?>/gs;
const SCRIPT = /<script\b(?![^>]{0,500}(?:json|template))[^>]{0,500}>\s*(?!<\/script)\S.{0,50000}?<\/script/gis;
const CONDITION = /(?:\*ngIf|\bv-if|\b(?:th|sec):(?:if|unless|authorize)|<c:\w+ test)="[^"]{0,500}"/g;
// Razor, and Angular's blocks.
const AT_CODE = /@(?:(?:else )?if ?\(|attribute |\().{0,500}/g;

const COMMENT = /^(?:\{\{-?\s*(?:!|\/\*)|<%-*#|<%--)/;
// It decides, computes or turns escaping off. A tag that only prints a value, a text or a link is markup.
const LOGIC =
  /\b(?:if|elif|elsif|unless|when|case|csrf\w*|safe\w*|raw|autoescape|html_safe)\b|\(\d|[\w)] [-+*/<>] [\w(]|^\{\{\{|^<% /;
const QUOTED = /"[^"]*"|'[^']*'/g;

// Most edits of a page move or add values that it prints, so there only logic counts.
const PAGE = /\.x?html?(?:-fragment)?$/i;

/** The code of a template, without its layout. */
function codeIn(text: string, path: string): Set<string> {
  const counts = (tag: string): boolean => !PAGE.test(path) || LOGIC.test(tag.replace(QUOTED, ""));
  const tags = (text.match(TAG) ?? []).filter((tag) => !COMMENT.test(tag) && counts(tag));
  const others = [SCRIPT, CONDITION, AT_CODE].flatMap((pattern) => text.match(pattern) ?? []);
  return new Set([...tags, ...others].map((code) => code.replace(/\s+/g, "")));
}

/** Whether code that the template had is altered or gone. New markup nearly always brings conditions of its own. */
export function altersTemplateCode(path: string, before: string, after: string): boolean {
  const kept = codeIn(after, path);
  return [...codeIn(before, path)].some((code) => !kept.has(code));
}
