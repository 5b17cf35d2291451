export type Environment = Readonly<Record<string, string>>;

/** Settings for git, in order. A key may repeat. */
export type GitConfig = readonly (readonly [key: string, value: string])[];

const GUARDED = /^(git_.*|editor|pager|prefix|ssh_askpass|visual)$/i;

// How the user's git is installed and reaches its remotes. Those that name a repository or shape output are dropped.
const INHERITED =
  /^(git_(askpass|ceiling_directories|config_(global|system|nosystem)|discovery_across_filesystem|exec_path|proxy_.*|ssh.*|ssl_.*)|ssh_askpass)$/i;

const FIXED: Environment = {
  // Failures are recognised by their English wording.
  LC_ALL: "C",
  GIT_TERMINAL_PROMPT: "0",
  GIT_LITERAL_PATHSPECS: "1",
  // Otherwise `git log` writes to the pipe once for every commit.
  GIT_FLUSH: "0",
};

const NO_PROGRAMS: GitConfig = [
  ["core.fsmonitor", ""],
  ["core.hooksPath", "/dev/null"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

function configIn(env: NodeJS.ProcessEnv): GitConfig {
  return Array.from({ length: Number(env.GIT_CONFIG_COUNT) || 0 }, (_, index) => [
    env[`GIT_CONFIG_KEY_${index}`] ?? "",
    env[`GIT_CONFIG_VALUE_${index}`] ?? "",
  ]);
}

/** The environment of a git process, with the names that simple-git's strict mode must be told to allow. */
export function gitEnvironment(
  extra: Environment,
  config: GitConfig,
): { env: NodeJS.ProcessEnv; allowEnvironment: string[]; allowConfig: string[] } {
  const inherited = Object.entries(process.env).filter(([name]) => !GUARDED.test(name) || INHERITED.test(name));
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ...FIXED, ...extra };
  const settings = [...configIn(process.env), ...configIn(extra), ...NO_PROGRAMS, ...config];
  env.GIT_CONFIG_COUNT = String(settings.length);
  settings.forEach(([key, value], index) => {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return {
    env,
    allowEnvironment: Object.keys(env).filter((name) => GUARDED.test(name) || Object.hasOwn(extra, name)),
    allowConfig: settings.map(([key]) => key),
  };
}
