import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TestRepository, temporaryFolder } from "../support/repository.js";

/** A clone over the `file` transport, which honours depths and filters. */
export function cloneOf(origin: TestRepository, ...options: string[]) {
  origin.git("config", "uploadpack.allowFilter", "true");
  origin.git("config", "uploadpack.allowAnySHA1InWant", "true");
  const dir = join(temporaryFolder(), "clone");
  origin.git("clone", "--quiet", ...options, pathToFileURL(origin.dir).href, dir);
  return Object.assign(Object.create(TestRepository.prototype), origin, { dir }) as TestRepository;
}

/** How many times a partial clone has fetched, since each fetch leaves one pack. */
export function fetchCount(clone: TestRepository) {
  return Number(/^packs: (\d+)/m.exec(clone.git("count-objects", "-v"))?.[1]);
}
