import type { Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";
import type { Folder } from "./packages.js";

const PUBLISHES =
  /<distributionManagement>|central-publishing-maven-plugin|nexus-staging-maven-plugin|maven-publish|maven\.publish/;

const KEPT_BACK =
  /<maven\.deploy\.skip>\s*true|<skipPublishing>\s*true|<packaging>\s*war|spring-boot-maven-plugin|maven-deploy-plugin<(?:(?!<\/plugin>)[\s\S]){0,500}<skip>\s*true/;

const PRIVATE_PACKAGE = /(?:^|\.)(?:internal|impl)(?:\.|$)/;

/** The name of the module that holds the file, when its build publishes it and the file's package is meant for others. */
export function publishedName(project: Project, path: string, folder: Folder): string | undefined {
  if (project.isTest(path) || !isExported(project, folder)) return undefined;
  const builds = project.manifests
    .filter((manifest) => path.startsWith(folderPrefixOf(manifest)))
    .sort((a, b) => b.lastIndexOf("/") - a.lastIndexOf("/"));
  const own = project.text(builds[0] ?? "");
  if (KEPT_BACK.test(own) || !builds.some((build) => PUBLISHES.test(project.text(build)))) return undefined;
  const parentEnd = Math.max(0, own.indexOf("</parent>"));
  const artifact = /<artifactId>\s*([\w.-]+)/.exec(own.slice(parentEnd))?.[1];
  return artifact ?? builds[0]?.split("/").at(-2) ?? folder.package;
}

function isExported(project: Project, folder: Folder): boolean {
  const descriptor = project.text(`${folder.root}module-info.java`);
  if (descriptor === "") return !PRIVATE_PACKAGE.test(folder.package);
  return [...descriptor.matchAll(/\bexports\s+([\w.]+)\s*;/g)].some(([, name]) => name === folder.package);
}
