// What is known not to be a program. Any other text file is taken for source in a language that is not read.
import { posix } from "node:path";
import { extensionOf } from "../../languages/registry.js";

const wordsOf = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(" ").split(/\s+/));

const PROSE = `md mdx markdown mdc mdown rst adoc asciidoc txt text rtf org tex bib pod rdoc textile man pdf doc docx odt
  ppt pptx epub log eml mmd mermaid puml plantuml dot drawio excalidraw cff license http rest bru hurl patch diff cd`;
const MEDIA = `png jpg jpeg gif webp avif bmp ico icns svg tif tiff psd ai eps xcf sketch fig mp3 mp4 wav ogg webm mov
  flac srt vtt woff woff2 ttf otf eot obj gltf glb`;
const STYLES = "css scss sass less styl pcss postcss";
const TRANSLATIONS = "po pot mo xlf xliff xtb arb strings stringsdict xcstrings resx resw lang dic aff";
const DATA = `json hjson ron out version cert jsonc json5 jsonl ndjson jsonld geojson har csv tsv xls xlsx xml rss atom opml ics vcf ttl dat data db dump
  sqlite map snap golden approved verified pem crt cer key pub asc sig gpg sha256 zip gz tgz tar jar bin`;
const CONFIGURATION = `yml yaml toml ini cfg conf cnf config properties env plist webmanifest manifest desktop service
  socket timer lock lockb lockfile sum mod work resolved sln slnx slnf csproj fsproj vbproj dcproj vcxproj filters props
  targets nuspec pubxml ruleset runsettings settings dotsettings user pbxproj xcconfig xcscheme xcworkspacedata
  entitlements storyboard xib iml code-workspace code-snippets gemspec podspec pc typed nswag neon editorconfig
  ignore gitignore dockerignore npmrc nvmrc importorder`;
// Mostly lists of files, flags and dependencies. A Makefile is shell commands, and is not among them.
const BUILD_SETTINGS = "gradle sbt cmake am ac m4 spec wxs gyp gypi bazel build";

const EXTENSIONS = wordsOf(PROSE, MEDIA, STYLES, TRANSLATIONS, DATA, CONFIGURATION, BUILD_SETTINGS);

// A template is markup around code. Only a change of that code makes it `unsupported`: see template-code.ts.
const TEMPLATES = wordsOf(`html htm xhtml erb ejs eex heex hbs handlebars mustache j2 jinja jinja2 njk twig liquid tera
  tmpl tpl gohtml gotmpl jsp jspf gsp aspx ascx ftl ftlh mjml peb mako html-fragment`);

// `settings.py.example` is only ever copied.
const SAMPLES = wordsOf("example sample dist default defaults orig bak disabled");
// `config.h.in` is what its first extension says.
const WRAPPERS = wordsOf("in template local");

const NAMES =
  wordsOf(`changelog gitignore procfile gemfile pipfile podfile brewfile caddyfile aptfile artifacthub-repo _redirects _headers
  browserslist`);

// `LICENSE-MIT`, `CODEOWNERS`, `README.fr`.
const DOCUMENT_NAME = /^[A-Z][A-Z\d_-]+$|^(?:README|LICEN[CS]E|COPYING|CHANGELOG|NOTICE)\b/;
// Dotfiles, manual pages, and folders of lists and translations.
const BY_PLACE =
  /(?:^|\/)(?:\.[^/.]+|\.env\.[^/]+|[^/]+\.\d|debian\/(?:source\/)?[^/.]+(?:\.(?:dirs|install|manpages))?)$|(?:^|\/)(?:META-INF|LICENSES)\//;

// Git and editors run these on a developer's machine, and nothing in the product calls them.
const DEVELOPER_TOOLING = /(?:^|\/)\.(?:husky|git-?hooks|devcontainer|vscode|idea)\//;

// `Caddyfile.pre`, `.bundle/config`, `sqliterc`.
const SETTINGS_NAME = /(?:^|\/)(?:Caddyfile\.[^/]+|config|[a-z]+rc)$/;

const REQUIREMENTS = /(?:^|\/)requirements(?:[^/]*|\/[^/]+)\.in$/;

export function isTemplate(path: string): boolean {
  return TEMPLATES.has(extensionOf(path).slice(1));
}

export function isDeveloperTooling(path: string): boolean {
  return DEVELOPER_TOOLING.test(path);
}

/** Prose, pictures, styles, translations, data, lock files, configuration and markup, going by the path. */
export function isNotCode(path: string): boolean {
  const extension = extensionOf(path).slice(1);
  const name = posix.basename(path);
  if (EXTENSIONS.has(extension) || SAMPLES.has(extension) || isTemplate(path)) return true;
  if (NAMES.has(name.toLowerCase()) || DOCUMENT_NAME.test(name) || BY_PLACE.test(path)) return true;
  if (REQUIREMENTS.test(path) || SETTINGS_NAME.test(path) || isDeveloperTooling(path)) return true;
  return WRAPPERS.has(extension) && isNotCode(path.slice(0, -extension.length - 1));
}
