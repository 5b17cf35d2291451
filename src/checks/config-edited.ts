import { DEFAULT_CONFIG_PATH } from "../config/settings.js";
import { type Draft, defineCheck } from "./check.js";
import { fileLocation } from "./locations.js";

export const configEdited = defineCheck({
  id: "config-edited",
  locked: true,
  rules: {
    settings: {
      level: "high",
      title: "Faultline's configuration changes",
      description: "Faultline's configuration is added, edited or deleted.",
    },
    knowledge: {
      level: "critical",
      title: "a knowledge database can be replaced",
      description: "The change can replace a knowledge database that the Action reads from the runner's disk.",
    },
  },
  concerns: ({ change: { policy } }) => policy.edit !== undefined || policy.shadowed !== undefined,
  forecast: ({ symbol }) => (symbol.file === DEFAULT_CONFIG_PATH ? [{ rule: "settings" }] : []),
  run({ change }) {
    const { edit, shadowed = [] } = change.policy;
    const drafts = shadowed.map(
      ({ database, file }): Draft<"settings" | "knowledge"> => ({
        rule: "knowledge",
        about: database,
        message: `The knowledge database \`${database}\` is read from disk, and this change can replace it there.`,
        ...fileLocation(file, change),
      }),
    );
    if (!edit) return drafts;
    const [file] = edit.files as [string];
    const message = `Faultline's configuration \`${file}\` is ${edit.change}.`;
    return [...drafts, { rule: "settings", about: file, message, ...fileLocation(file, change), causes: edit.files }];
  },
});
