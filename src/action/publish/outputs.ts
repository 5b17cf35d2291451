import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { JOB_SUMMARY_BYTES } from "../../github/limits.js";
import { repositoryLinks } from "../../github/links.js";
import { type Format, renderReport } from "../../render/formats.js";
import { type GateResult, markdownOf } from "../gate-result.js";
import { attempt, type Job } from "../job.js";

/** The outputs that name a file, and the format of each, which is also its extension. */
const REPORT_FILES: Record<string, Format> = { "report-path": "json", "html-path": "html", "sarif-path": "sarif" };

/** The step's outputs, the report files and the job summary. None needs a permission. */
export async function writeOutputs(job: Job, outcome: GateResult, current: boolean): Promise<void> {
  const { runner, log } = job;
  const { report, verdict } = outcome;
  await attempt(log, { task: "set the outputs", essential: true }, async () => {
    runner.setOutput("score", String(report.score));
    runner.setOutput("level", report.level);
    runner.setOutput("findings", String(report.findings.length));
    runner.setOutput("adr-review-needed", String(report.adrReviewNeeded));
    // A later step may merge on this, and it would merge the newer commit.
    runner.setOutput("approved", String(current && verdict.state !== "waiting"));
  });
  await attempt(log, { task: "write the job summary" }, () =>
    runner.appendSummary(markdownOf(job, outcome, JOB_SUMMARY_BYTES)),
  );
  await attempt(log, { task: "write the report files" }, async () => {
    const folder = await mkdtemp(join(runner.temporaryFolder, "faultline-report-"));
    const links = repositoryLinks(runner.serverUrl, runner.repository);
    for (const [output, format] of Object.entries(REPORT_FILES)) {
      const path = join(folder, `faultline.${format}`);
      await writeFile(path, await renderReport(format, report, { links }));
      runner.setOutput(output, path);
    }
  });
}
