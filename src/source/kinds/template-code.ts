// Every part is bounded, so that text full of unclosed tags stays linear.
const TAG = /\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|<%.{0,5000}?%>|\$\{.{0,500}?\}|<#\w.{0,500}?>/gs;
const SCRIPT = /<script\b(?![^>]{0,500}(?:json|template))[^>]{0,500}>\s*(?!<\/script)\S.{0,50000}?<\/script/gis;
const CONDITION = /(?:\*ngIf|\bv-if|\b(?:th|sec):(?:if|unless|authorize)|<c:\w+ test)="[^"]{0,500}"|@if \(.{0,500}/g;

const COMMENT = /^(?:\{\{-?\s*(?:!|\/\*)|<%-*#|<%--)/;
// It decides, computes or turns escaping off. A tag that only prints a value, a text or a link is markup.
const LOGIC =
  /\b(?:if|elif|elsif|unless|when|case|csrf\w*|safe\w*|raw|autoescape|html_safe)\b|[\w)] [-+*/<>] [\w(]|^\{\{\{|^<% /;
const QUOTED = /"[^"]*"|'[^']*'/g;

/** The conditions, calculations and scripts of a template, without their layout. */
function codeIn(text: string): string[] {
  const tags = (text.match(TAG) ?? []).filter((tag) => !COMMENT.test(tag) && LOGIC.test(tag.replace(QUOTED, "")));
  return [...tags, ...(text.match(SCRIPT) ?? []), ...(text.match(CONDITION) ?? [])].map((code) =>
    code.replace(/\s+/g, ""),
  );
}

/** Whether code that the template had is altered or gone. New markup nearly always brings conditions of its own. */
export function altersTemplateCode(before: string, after: string): boolean {
  const kept = new Set(codeIn(after));
  return codeIn(before).some((code) => !kept.has(code));
}
