import { setOf } from "../../../languages/toolkit/words.js";
import { escapeRegExp } from "../../../model/text.js";
import type { ImportRule, Pinned } from "../ecosystem.js";

/** Ruby brings these along, so that code may go on requiring them. */
const DEFAULT_GEMS = setOf(`abbrev base64 benchmark bigdecimal cgi csv date delegate digest drb english erb etc fcntl
  fiddle fileutils find forwardable getoptlong io-console io-wait ipaddr irb json logger mutex_m net-http net-protocol nkf
  observer open-uri open3 openssl optparse ostruct pathname pp prism pstore psych rdoc readline reline resolv rinda
  securerandom set shellwords singleton stringio strscan syslog tempfile time timeout tmpdir tsort uri weakref yaml zlib`);

// `sentry-ruby` defines `Sentry`, and `aws-sdk-s3` defines `Aws::S3`.
const NO_PART_OF_CONSTANT = /^ruby[-_](?!llm)|[-_](?:rails|ruby|rb)$|-sdk(?=-)/g;

/** `HTTParty` for `httparty`, and `Rack::Attack` for `rack-attack`. */
function constantOf(stem: string): string {
  const inAnyCase = (letter: string): string => `[${letter.toLowerCase()}${letter.toUpperCase()}]`;
  const words = stem.match(/[a-z\d]+/gi) ?? [];
  return words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1).replace(/[a-z]/gi, inAnyCase))
    .join("(?:::)?");
}

/** Bundler requires every gem by itself, so most code only uses a constant, whose name is a guess. */
export function gemImports(name: string, locked: readonly Pinned[]): ImportRule {
  const stem = name.replace(NO_PART_OF_CONSTANT, "");
  const paths = [name, name.replaceAll("-", "/")].map(escapeRegExp).join("|");
  const isLocked = locked.some((gem) => gem.name === name);
  return {
    word: stem,
    line: new RegExp(String.raw`^\s*require[\s(]+["'](?:${paths})["']`),
    likelyLine: new RegExp(String.raw`^[^"'#]*(?<!\w|\w::|(?:class|module) )${constantOf(stem)}(?:::\w|\.\w|\(|\s*$)`),
    isGuess: !isLocked || DEFAULT_GEMS.has(name),
    optional: /\brescue\s+LoadError\b/,
    replacement: new RegExp(`(?:^|/)(?:app|lib)/(?:.*/)?${escapeRegExp(stem).replaceAll("-", "[-_/]")}\\.rb$`),
  };
}
