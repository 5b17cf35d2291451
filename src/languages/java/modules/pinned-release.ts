import type { Project } from "../../modules.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";

/** Whether the Maven module of `from` asks for the module of `path` in a version that it does not have here. */
export function pinsRelease(project: Project, from: string, path: string): boolean {
  const pomOf = (file: string): string =>
    foldersAbove(folderOf(file))
      .map((folder) => project.text(inFolder(folder, "pom.xml")))
      .find(Boolean) ?? "";
  const [user, provider] = [pomOf(from), pomOf(path)];
  const artifact = /<artifactId>[^<]+<\/artifactId>/.exec(provider.replace(/<parent>.*?<\/parent>/s, ""))?.[0];
  if (user === provider || !artifact) return false;
  const dependency = user.match(/<dependency>.*?<\/dependency>/gs)?.find((entry) => entry.includes(artifact));
  const version = /<version>\d[^<]*<\/version>/.exec(dependency ?? "")?.[0];
  return version !== undefined && !provider.includes(version);
}
