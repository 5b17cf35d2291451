import { openChange } from "../../analysis/change.js";
import { Repository } from "../../git/repository.js";
import { tuneForShortRuns } from "../../model/engine.js";
import { isAtLeast, LEVELS } from "../../model/level.js";
import { FORMAT_NAMES, renderReport } from "../../render/formats.js";
import { choose, EXIT, type Invocation } from "../command.js";

export async function run({ flags, repo, configFile, logger, screen, write }: Invocation): Promise<number> {
  const threshold = flags["fail-on"] && choose("fail-on", flags["fail-on"], LEVELS);
  const format = choose("format", flags.format ?? FORMAT_NAMES[0], FORMAT_NAMES);
  logger.progress("Listing changes");
  // The analysis is loaded while git answers.
  const [change, { analyze }] = await Promise.all([
    Repository.open(repo).then((repository) =>
      openChange(repository, { base: flags.base, head: flags.head, configFile }),
    ),
    import("../../analysis/analyze.js"),
  ]);
  tuneForShortRuns();
  const report = await analyze(change, { logger, exhaustive: Boolean(flags.exhaustive) });
  logger.progress("Writing the report");
  await write(await renderReport(format, report, screen));
  return threshold && isAtLeast(report.level, threshold) ? EXIT.thresholdReached : EXIT.success;
}
