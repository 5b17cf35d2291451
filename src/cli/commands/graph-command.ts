import { openWholeGraph } from "../../analysis/whole-graph.js";
import { Repository } from "../../git/repository.js";
import { UserError } from "../../model/errors.js";
import { EXIT, type Invocation } from "../command.js";

export async function run({ flags, repo, configFile, logger, write }: Invocation): Promise<number> {
  const isBinary = flags.format === "sqlite";
  if (isBinary && !flags.output && process.stdout.isTTY) {
    throw new UserError("A SQLite file cannot be shown in a terminal. Add --output graph.db.");
  }
  const store = await openWholeGraph(await Repository.open(repo), { configFile }, logger);
  try {
    await write(isBinary ? store.export() : `${JSON.stringify({ symbols: store.symbols(), edges: store.edges() })}\n`);
  } finally {
    store.close();
  }
  return EXIT.success;
}
