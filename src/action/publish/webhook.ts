import { clipToBytes, oneLine } from "../../github/limits.js";
import type { Report } from "../../model/report.js";
import { capitalised, counted } from "../../model/text.js";
import { findingGroups, findingLine } from "../../render/content/findings.js";
import { plainText } from "../../render/content/phrase.js";
import { Places } from "../../render/content/places.js";
import { describeVerdict, headline, symbolLabel } from "../../render/content/wording.js";
import type { GateResult } from "../gate-result.js";
import type { Job } from "../job.js";

const LINE_BYTES = 400;
const REASONS = 3;

/** Posts once and never retries: a lost answer would otherwise ping a channel twice. */
export async function postWebhook({ runner, inputs }: Job, url: string, outcome: GateResult): Promise<void> {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error('The input "webhook-url" is not an HTTP address.');
  const { owner, repo } = runner.repository;
  const status = await runner
    .postJson(url, slackMessage(`${owner}/${repo}`, inputs.checkName, outcome))
    .catch((error) => {
      // The message may quote the address's path, which is the secret.
      throw new Error(`It could not be reached (${error?.code ?? "no answer in time"}).`);
    });
  if (status < 200 || status >= 300) throw new Error(`It answered ${status}.`);
}

function slackMessage(repository: string, name: string, { pull, report, verdict }: GateResult): object {
  const [riskiest] = report.symbols;
  const lines = [
    `*${name}: ${inert(headline(report, verdict))}*`,
    `<${pull.url}|${repository} #${pull.number}> ${literal(pull.title)}`,
    ...findingLines(report),
    ...(riskiest && riskiest.score > 0
      ? [`Riskiest: ${literal(symbolLabel(riskiest))} in ${literal(riskiest.file)}`]
      : []),
    escaped(describeVerdict(verdict)),
  ];
  return { text: lines.join("\n"), unfurl_links: false };
}

/** The rules that set a floor, each with its remedy. */
function findingLines(report: Report): string[] {
  const places = new Places(report);
  const groups = findingGroups(report.findings.filter(({ level }) => level !== "low"));
  const lines = groups.slice(0, REASONS).map((group) => {
    const { level, text, remedy } = findingLine(group, places);
    const parts = [text, remedy].filter((part) => part.length > 0).map((part) => literal(plainText(part)));
    return `${capitalised(level)}: ${parts.join(" ")}`;
  });
  const rest = groups.slice(REASONS).flat().length;
  return rest > 0 ? [...lines, `And ${counted(rest, "more finding")}.`] : lines;
}

/** A heading may quote the configuration. Whatever is more than plain words goes into a code span. */
function inert(text: string): string {
  return /^[\p{L}\p{N} ,'()/-]*$/u.test(text.replaceAll(": ", " ")) ? text : literal(text);
}

/** In a code span, Slack and the services that copy its format neither style text nor mention anyone. */
function literal(text: string): string {
  return `\`${escaped(clipToBytes(text, LINE_BYTES).replaceAll("`", "'"))}\``;
}

/** Slack reads `<…>` as a link or a mention, even in a code span. */
function escaped(text: string): string {
  return oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
