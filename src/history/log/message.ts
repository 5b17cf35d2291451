/** What a commit's message says, with the wording that a forge or `git merge` adds taken apart. */
export interface Message {
  /** For a merge, the title of its pull request. Empty when the merge has none. */
  title: string;
  body: string;
  /** `#12`, or `!12` on GitLab. */
  pullRequest?: string | undefined;
  /** The branch that was merged. */
  branch?: string | undefined;
}

// Bounds the work of every pattern that reads a message.
const MAX_TITLE = 300;
const MAX_BODY = 4000;

const GITHUB = /^Merge pull request (?<number>#\d+) (?:in \S+ )?from (?:[^\s/]+[/:](?=\S+$))?(?<branch>\S+)/;
const BITBUCKET = /^Merged in (?<branch>\S+) \(pull request (?<number>#\d+)\)/;
const GIT = /^Merge (?:(?:remote-tracking |remote )?branch(?:es)?|tag|commit) ['"]?(?<branch>[^\s'"]+)/;
const TITLED = /^Merged? (?:PR|pull request) #?(?<number>\d+): (?<title>.+)/;
// What GitHub writes when the private fix for a security advisory is merged.
const ADVISORY = /^Merge (?:commit from fork|pull request from GHSA-)/;
const GITLAB_TRAILER = /^See merge request \S*(!\d+)$/m;
const SQUASHED = /\((#\d+)\)\.?$/;

export function parseMessage(text: string): Message {
  const [subject, body] = firstLine(text.slice(0, MAX_BODY));
  if (ADVISORY.test(subject))
    return { title: `Security fix: ${firstLine(body)[0].replace(/^\* /, "") || subject}`, body };
  const titled = TITLED.exec(subject)?.groups;
  if (titled) return { title: titled.title ?? "", body, pullRequest: `#${titled.number}` };

  const merge = (GITHUB.exec(subject) ?? BITBUCKET.exec(subject) ?? GIT.exec(subject))?.groups;
  const pullRequest = merge?.number ?? SQUASHED.exec(subject)?.[1] ?? GITLAB_TRAILER.exec(body)?.[1];
  if (!merge) return { title: subject, body, pullRequest };
  // Under a plain `git merge`, the body is a list of conflicts or of commits more often than a title.
  const [title, rest] = /^(#|\*|Conflicts:|See merge request)/.test(body) ? ["", ""] : firstLine(body);
  return { title, body: rest, pullRequest, branch: merge.branch };
}

function firstLine(text: string): [line: string, rest: string] {
  const [line = "", ...rest] = text.trim().split(/\r?\n/);
  return [line.slice(0, MAX_TITLE).trim(), rest.join("\n").trim()];
}
