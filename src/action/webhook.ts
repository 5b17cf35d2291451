import { clipToBytes, oneLine } from "../github/limits.js";
import { describeVerdict, headline, symbolLabel } from "../render/content/wording.js";
import type { GateResult } from "./gate-result.js";
import type { Job } from "./job.js";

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
    `*${name}: ${headline(report, verdict)}*`,
    `<${pull.url}|${repository} #${pull.number}> ${literal(pull.title)}`,
    ...report.escalations.slice(0, REASONS).map(({ reason }) => literal(reason)),
    ...(riskiest && riskiest.score > 0
      ? [`Riskiest: ${literal(symbolLabel(riskiest))} in ${literal(riskiest.file)}`]
      : []),
    escaped(describeVerdict(verdict)),
  ];
  return { text: lines.join("\n"), unfurl_links: false };
}

/** In a code span, Slack and the services that copy its format neither style text nor mention anyone. */
function literal(text: string): string {
  return `\`${escaped(clipToBytes(text, LINE_BYTES).replaceAll("`", "'"))}\``;
}

/** Slack reads `<…>` as a link or a mention, even in a code span. */
function escaped(text: string): string {
  return oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
