import { openChange } from "../analysis/change.js";
import { Repository } from "../git/repository.js";
import { tuneForShortRuns } from "../model/engine.js";
import { isAtLeast, LEVELS } from "../model/level.js";
import type { Report } from "../model/report.js";
import { choose, EXIT, type Invocation } from "./command.js";

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  const threshold = flags["fail-on"] && choose("fail-on", flags["fail-on"], LEVELS);
  logger.progress("Listing changes");
  // The analysis is loaded while git answers.
  const [change, { analyze }] = await Promise.all([
    Repository.open(repo).then((repository) =>
      openChange(repository, { base: flags.base, head: flags.head, configFile }),
    ),
    import("../analysis/analyze.js"),
  ]);
  tuneForShortRuns();
  const report = await analyze(change, { logger, exhaustive: Boolean(flags.exhaustive) });
  logger.progress("Writing the report");
  await write(await render(report, flags.format, screen));
  return threshold && isAtLeast(report.level, threshold) ? EXIT.thresholdReached : EXIT.success;
}

async function render(report: Report, format: string | undefined, screen: Invocation["screen"]): Promise<string> {
  if (format === "json") return (await import("../render/json.js")).renderJson(report);
  if (format === "markdown") return (await import("../render/markdown/comment.js")).renderMarkdown(report);
  if (format === "html") return (await import("../render/html/report.js")).renderHtml(report);
  return (await import("../render/terminal/report.js")).renderTerminal(report, screen);
}
