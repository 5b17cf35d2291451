// Patterns over the words of code without its comments, as `spoken` gives them.

/** The answers that tell a caller that it may not. */
const REFUSES =
  /\b(?:40[13]|unauthori[sz]ed|unauthenticated|forbidden|forbid|(?:permission|access) denied|permission (?:error|exception)|(?:authentication|authori[sz]ation|auth|credentials?|security|access) (?:failed|required|error|exception)|not (?:an? )?(?:authenticated|authori[sz]ed|logged in|signed in|admin|moderator|permitted)|(?:no|insufficient|missing) (?:permissions?|privileges?)|(?:login|sign in) required|return challenge)\b/;

const SENDS_TO_SIGN_IN = /\bredirect\b.*\b(?:log ?in|sign ?in)\b/;

const FAILS = /\b(?:4\d\d|abort|redirect|not found|bad request|err|error|errorf|errors|problem|fail|bail)\b/;

/** It turns a refusal that was made elsewhere into an answer. */
const RELAYS =
  /\b(?:40[13]|unauthori[sz]ed|forbidden|denied|instanceof|isinstance|errors (?:is|as)|status code|(?:res|resp|response|err|error|e) (?:status|code|ok|message|name))\b/;

const WHO =
  /\b(?:users?|session|auth\w*|admin\w*|owner|roles?|members?|membership|team|staff|superuser|perms?|permissions?|access|allowed|can|token|key|secret|signature|password|claims|principal|account|tenant|org|organization|group|household|creator|csrf|origin|scopes?|verify|verified|sender|login)\b/;

/** Many applications answer 403 for these too. */
const NOT_ABOUT_WHO =
  /\b(?:limits?|plan|quota|trial|billing|subscription|paused|features?|demo|enabled?|disabled?|expired?|expires|archived|count|max)\b/;

const ASKS_WHO_MAY =
  /\b(?:is (?:\w+ )?(?:admin|administrator|superuser|super user|staff|owner|moderator|authenticated|anonymous|authori[sz]ed|logged in|signed in|in role)|has (?:\w+ )?(?:perms?|permissions?|role|access|authority)|check (?:\w+ )?(?:permissions?|access)|(?:user|session|auth|claims|principal) (?:\w+ )?(?:role|roles|admin|can)|get server session|(?:locals|req|request|ctx|session) user$|owner(?: id)? .*\b(?:user|session))\b/;

export type Certainty = "certain" | "likely";

export interface Decision {
  /** The words of the condition. */
  test: string;
  /** The same, and those of the calls that gave its variables their values. */
  subject: string;
  /** The words of what runs when it holds. */
  outcome: string;
  leaves: "throws" | "returns" | undefined;
}

/** Whether a branch turns away callers for who they are, as far as its own text shows. */
export function refusalIn({ test, subject, outcome, leaves }: Decision): Certainty | undefined {
  if (RELAYS.test(test)) return undefined;
  if (REFUSES.test(outcome) || SENDS_TO_SIGN_IN.test(outcome)) {
    if (NOT_ABOUT_WHO.test(test) && !ASKS_WHO_MAY.test(test)) return undefined;
    return WHO.test(subject) ? "certain" : "likely";
  }
  const fails =
    leaves === "throws" || (FAILS.test(outcome) && (leaves || /^(?:err|abort|error|redirect)\b/.test(outcome)));
  return fails && ASKS_WHO_MAY.test(test) ? "certain" : undefined;
}
