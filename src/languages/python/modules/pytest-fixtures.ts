import { remember } from "../../../model/collections.js";
import type { Module, Project } from "../../modules.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";
import { FIXTURES } from "./specifiers.js";

const COLLECTED = /(?:^|\/)(?:test_[^/]*|[^/]*_test|conftest)\.py$/;

/** Finds the fixtures that a test file is offered from outside itself. */
export class PytestFixtures {
  private plugins: string[] | undefined;
  private readonly inPlugins = new Map<string, string[]>();

  constructor(private readonly project: Project) {}

  /** The nearest `conftest.py` wins. Failing those, a fixture that exactly one plugin module defines. */
  offeredTo(from: string): Module {
    const conftests = foldersAbove(folderOf(from))
      .map((folder) => inFolder(folder, "conftest.py"))
      .filter((path) => path !== from && this.project.has(path));
    const files = (name: string): string[] => {
      if (name === "") return [...conftests, ...this.pluginFiles()];
      const nearest = conftests.find((path) => this.defines(path, name) || this.imports(path, name));
      return nearest === undefined ? this.pluginDefining(name) : [nearest];
    };
    return { id: FIXTURES + conftests.join(":"), files };
  }

  private pluginDefining(name: string): string[] {
    const found = remember(this.inPlugins, name, () => this.pluginFiles().filter((path) => this.defines(path, name)));
    return found.length === 1 ? found : [];
  }

  private pluginFiles(): string[] {
    const { project } = this;
    this.plugins ??= project.sources.filter(
      (path) =>
        !COLLECTED.test(path) && project.mentions(path, "fixture") && /^@[\w.]*fixture\b/m.test(project.text(path)),
    );
    return this.plugins;
  }

  private defines(path: string, name: string): boolean {
    const { project } = this;
    const isDecorated = (start: number, end = start): boolean =>
      project.text(path).slice(start, end).includes("fixture");
    return (
      project.mentions(path, name) &&
      project.facts(path).definitions.some((each) => each.name === name && isDecorated(each.start, each.bodyStart))
    );
  }

  private imports(path: string, name: string): boolean {
    const { project } = this;
    return project.mentions(path, name) && project.facts(path).bindings.some((binding) => binding.name === name);
  }
}
