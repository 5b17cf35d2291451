// scripts/embed.js supplies these modules to the bundle and to the tests.

/** A stylesheet or a browser script, with its imports, as minified text. */
declare module "embed:*" {
  const text: string;
  export default text;
}

/** The text of every file under a folder, by its path there. */
declare module "embed-folder:*" {
  const files: Record<string, string>;
  export default files;
}
