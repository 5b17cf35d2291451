import type { Snapshot } from "../git/snapshot.js";
import { sortedUnique } from "../model/collections.js";
import { UserError } from "../model/errors.js";
import type { CheckInfo } from "../model/finding.js";
import type { Notice } from "../model/report.js";
import { configFilesIn, type LoadedConfig, loadFromDisk, loadFromSnapshot } from "./config-file.js";
import { DEFAULT_CONFIG_PATH, DEFAULT_SETTINGS, type Settings } from "./settings.js";

export interface ConfigLocation {
  /** In the repository. */
  configPath?: string;
  /** On disk. It wins over `configPath`. */
  configFile?: string;
}

export interface SettingsRequest extends ConfigLocation {
  /** The checks that the `checks` setting may name. */
  checks: readonly CheckInfo[];
}

export interface PolicyRequest extends SettingsRequest {
  base: Snapshot;
  mergeBase: Snapshot;
  head: Snapshot;
}

export interface ConfigEdit {
  change: "added" | "edited" | "deleted";
  files: string[];
}

/** A knowledge database on disk, and the changed file that can take its place. */
export interface ShadowedDatabase {
  database: string;
  file: string;
}

/** The settings that a change is judged by, and what follows from its touching them. */
export interface Policy {
  settings: Settings;
  edit?: ConfigEdit;
  shadowed?: ShadowedDatabase[];
  notices: Notice[];
}

/** The settings of one snapshot. */
export async function readSettings(snapshot: Snapshot, request: SettingsRequest): Promise<Settings> {
  const loaded = await loadConfig(snapshot, [snapshot], request);
  if ("problem" in loaded) throw new UserError(`The configuration is invalid.\n${loaded.problem}`);
  return loaded.settings;
}

/** Settings come from the tip of the base branch, so that a change cannot excuse itself. */
export async function readPolicy(request: PolicyRequest): Promise<Policy> {
  const { base, mergeBase, head, configFile } = request;
  const path = request.configPath || DEFAULT_CONFIG_PATH;
  const current = await loadConfig(base, [base, head], request);
  const files = changedConfigFiles(mergeBase, head, path);
  const proposed = files.length > 0 ? await loadFromSnapshot(head, path, request.checks) : undefined;
  const edit = files.length > 0 ? editOf(files, mergeBase, head) : undefined;
  const notice = (code: string, message: string): Notice => ({
    code,
    message: message.replaceAll("\n", " "),
    file: files[0],
  });

  if ("settings" in current) {
    if (!proposed || "settings" in proposed) return { settings: current.settings, edit, notices: [] };
    const message = `This change makes the configuration invalid, which would stop every later run. ${proposed.problem}`;
    return { settings: current.settings, edit, notices: [notice("config-invalid", message)] };
  }
  if (configFile) throw new UserError(`The configuration is invalid.\n${current.problem}`);
  if (!proposed || "problem" in proposed) {
    const remedy = "A change that repairs it is judged by the default settings.";
    throw new UserError(`The configuration on the base branch is invalid.\n${current.problem}\n${remedy}`);
  }
  const message = `The base branch's configuration is invalid and this change repairs it, so the default settings apply. ${current.problem}`;
  return { settings: DEFAULT_SETTINGS, edit, notices: [notice("config-repaired", message)] };
}

/** A file that the user named must exist, on disk or in one of `sides`. */
function loadConfig(snapshot: Snapshot, sides: Snapshot[], request: SettingsRequest): Promise<LoadedConfig> {
  if (request.configFile) return loadFromDisk(request.configFile, request.checks);
  const path = request.configPath || DEFAULT_CONFIG_PATH;
  if (path !== DEFAULT_CONFIG_PATH && sides.every((side) => configFilesIn(side, path).length === 0)) {
    throw new UserError(
      `The configuration file "${path}" is not in the repository. Give its path from the repository's root, or leave it out to use ${DEFAULT_CONFIG_PATH}.`,
    );
  }
  return loadFromSnapshot(snapshot, path, request.checks);
}

function changedConfigFiles(before: Snapshot, after: Snapshot, path: string): string[] {
  const files = sortedUnique([...configFilesIn(before, path), ...configFilesIn(after, path)]);
  return files.filter((file) => before.files.get(file) !== after.files.get(file));
}

function editOf(files: string[], before: Snapshot, after: Snapshot): ConfigEdit {
  const isIn = (snapshot: Snapshot): boolean => files.some((file) => snapshot.files.has(file));
  return { change: isIn(before) ? (isIn(after) ? "edited" : "deleted") : "added", files };
}
