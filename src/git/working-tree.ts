import type { DiskFile, DiskFiles } from "./disk-files.js";
import type { GitConfig } from "./environment.js";
import type { Git } from "./git.js";
import { readGitSettings } from "./git-settings.js";
import { MODE, parseListing } from "./listing.js";
import { type BlobReader, readPaths, type Snapshot } from "./snapshot.js";
import { type DirtyPath, isGone, parseStatus } from "./status.js";

/** The index, overlaid with what differs on disk. Files that a sparse checkout leaves out stay as the index has them. */
export async function readWorkingTree(git: Git, disk: DiskFiles, readBlobs: BlobReader): Promise<Snapshot> {
  const [listing, { dirty, normalisesLineEnds }] = await Promise.all([
    git.run(["ls-files", "--stage", "-z"]).then((output) => parseListing(output, 1)),
    readStatus(git),
  ]);
  for (const { path } of dirty) listing.delete(path.toString());

  const present = dirty.filter((entry) => !isGone(entry));
  const onDisk = new Map<string, DiskFile>();
  const inspected = disk.inspect(
    present.map(({ path }) => path),
    normalisesLineEnds,
  );
  present.forEach(({ path, mode }, index) => {
    const file = inspected[index];
    if (mode === MODE.submodule) listing.set(path.toString(), mode, "moved");
    if (!file) return;
    listing.set(path.toString(), mode ?? file.mode, file.id);
    onDisk.set(file.id, file);
  });

  const readAnywhere: BlobReader = async (wanted) => {
    const ids = [...wanted];
    const blobs = await readBlobs(ids.filter((id) => !onDisk.has(id)));
    for (const id of ids) {
      const file = onDisk.get(id);
      if (file) blobs.set(id, file.read());
    }
    return blobs;
  };
  const { files, modes } = listing;
  return { commit: null, files, modes, read: (paths) => readPaths(paths, files, readAnywhere) };
}

async function readStatus(git: Git): Promise<{ dirty: DirtyPath[]; normalisesLineEnds: boolean }> {
  const { filters, normalisesLineEnds } = await readGitSettings(git);
  const output = await git.bytes(
    // Looking for edits inside a submodule would run git there, with filters of its own.
    ["status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"],
    { config: filters.flatMap(switchedOff) },
  );
  return { dirty: parseStatus(output), normalisesLineEnds };
}

/** To compare a touched file with the index, git would pass it through its filter. */
function switchedOff(filter: string): GitConfig {
  return [
    [`filter.${filter}.clean`, ""],
    [`filter.${filter}.process`, ""],
    [`filter.${filter}.required`, "false"],
  ];
}
