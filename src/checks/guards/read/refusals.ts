import { spoken } from "./names.js";

// The patterns are matched against the words of code without its comments.

/** The answers that tell a caller that it may not. */
const REFUSES =
  /\b(?:40[13]|unauthori[sz]ed|unauthenticated|forbidden|forbid|(?:permission|access) denied|deny access|permission (?:error|exception)|(?:authentication|authori[sz]ation|auth|credentials?|security|access) (?:failed|required|error|exception)|not (?:an? )?(?:authenticated|authori[sz]ed|logged in|signed in|admin|moderator|permitted)|(?:no|insufficient|missing|not enough) (?:permissions?|privileges?|rights)|(?:login|sign in) required|return challenge)\b/;

const SENDS_TO_SIGN_IN = /\bredirect\b.*\b(?:log ?in|sign ?in)\b/;

const FAILS = /\b(?:4\d\d|abort|redirect|not found|bad request|err|error|errorf|errors|problem|fail|bail)\b/;

/** It turns a refusal that was made elsewhere into an answer. */
const RELAYS =
  /\b(?:40[13]|unauthori[sz]ed|forbidden|denied|instanceof|isinstance|errors (?:is|as)|status code|(?:res|resp|response|err|error|e) (?:status|code|ok|message|name))\b/;

const WHO =
  /\b(?:users?|session|auth\w*|admin\w*|owner|roles?|members?|membership|team|staff|superuser|perms?|permissions?|access|allowed|can|token|key|secret|signature|password|claims|principal|tenant|org|organization|group|household|creator|csrf|origin|scopes?|verify|verified|sender|login|visible|editable|deletable)\b/;

/** `userPath` is what the caller sent, and says nothing of who that is. */
const GIVEN_BY_USER = /\buser (?:path|file|input|url|text|query|agent|supplied|provided)\b/g;

/** Many applications answer 403 for these too. */
const NOT_ABOUT_WHO =
  /\b(?:limits?|plan|business|premium|quota|trial|billing|subscription|paused|features?|demo|enabled?|disabled?|expired?|expires|archived|count|max)\b/;

const ASKS_WHO_MAY =
  /\b(?:is (?:\w+ )?(?:admin|administrator|superuser|super user|staff|owner|moderator|authenticated|anonymous|authori[sz]ed|logged in|signed in|in role)|has (?:\w+ )?(?:perms?|permissions?|role|access|authority)|check (?:\w+ )?(?:permissions?|access)|(?:user|session|auth|claims|principal) (?:\w+ )?(?:role|roles|admin|can)|get server session|(?:locals|req|request|ctx|session) user$|owner(?: id)? .*\b(?:user|session))\b/;

/** The same, as Rails, Laravel and Symfony applications ask it. */
const ASKS_RECORD_OR_GATE =
  /\b(?:(?:\w+able|seen|owned) by\b.*\b(?:user|current)|(?:visible|accessible) (?:to|by|for) (?:current )?user|user (?:current )?(?:allowed to|cannot|cant|owns|moderator|staff|signed in|is guest)|^(?:logged|signed) in$|^can(?:not)? (?:read|create|update|destroy|manage)|gate (?:allows|denies|check|any|none)|auth (?:check|guest)$|is granted|is csrf token valid)\b/;

/** A failure of any other call is a fault, even when it is answered with 401. */
const CHECKS_CREDENTIALS =
  /\b(?:verify|validate|check|auth\w*|token|session|password|compare|current|claims|permissions?|access|cookie|jwt|key|login|signature|from (?:request|context|ctx))\b/;

/** A constant is the same for every caller. */
const SETTING = /^(?:!|not )?(?:\w+\.)*[A-Z][A-Z_]+$/;

const NAMES_FAILURE = /^(?:!|not )|\berr(?:or)? != nil$/;

const COMPARES_IDS = /id\b(?:\(\))? ?!==?.*id\b/i;

const OWNER = /\b(?:owner|user|author|creator|created by|tenant|uid)\b/;
const CALLER = /\b(?:user|session|auth|uid|current|principal)\b/;

const WRITES_RESPONSE = /^(?:res|response|reply|w|c|http) (?!.*\b(?:abort|throw|assert)\b)/;

export type Certainty = "certain" | "likely";

/** One way into a branch, as code without comments. */
export interface Decision {
  test: string;
  /** The branch runs when the test fails. */
  negated: boolean;
  /** The branch is what follows an `if` that leaves. */
  implied?: boolean | undefined;
  /** What gave the test's variables their values, and the functions that did. */
  values: string;
  origin: string;
  /** What the branch does. */
  outcome: string;
  leaves: "throws" | "returns" | undefined;
}

/** Whether a branch turns away callers for who they are, as far as its own text shows. */
export function refusalIn(decision: Decision): Certainty | undefined {
  const [test, outcome, origin] = [spoken(decision.test), spoken(decision.outcome), spoken(decision.origin)];
  if (RELAYS.test(test) || SETTING.test(decision.test)) return undefined;
  // What follows a failure's early return is the way of success, and signing out ends at the sign-in page too.
  if (decision.implied && NAMES_FAILURE.test(decision.test) && !REFUSES.test(outcome) && decision.leaves !== "throws")
    return undefined;
  const asksWhoMay = ASKS_WHO_MAY.test(test) || ASKS_RECORD_OR_GATE.test(test) || findsAnotherOwner(decision);
  if (statesRefusal(decision.outcome)) {
    if (asksWhoMay) return "certain";
    if (NOT_ABOUT_WHO.test(test)) return undefined;
    if (COMPARES_IDS.test(decision.test)) return "certain";
    if (/^err(?:or)?(?: nil)?$/.test(test)) return CHECKS_CREDENTIALS.test(origin) ? "certain" : undefined;
    // A variable that is tested as a whole stands for all that made it.
    const source = decision.test.includes(".") ? origin : spoken(decision.values);
    return WHO.test(`${test} ${source}`.replace(GIVEN_BY_USER, "")) ? "certain" : "likely";
  }
  const { leaves } = decision;
  const fails =
    leaves === "throws" ||
    (FAILS.test(outcome) && (leaves || /^(?:err|error|redirect|head|render)\b|\babort\b/.test(outcome)));
  return fails && asksWhoMay ? "certain" : undefined;
}

export function statesRefusal(code: string): boolean {
  const words = spoken(code);
  return REFUSES.test(words) || SENDS_TO_SIGN_IN.test(words);
}

/** Code that only writes a response does not stop the handler. */
export function onlyResponds(outcome: string): boolean {
  return WRITES_RESPONSE.test(spoken(outcome));
}

/** `note.userId != user.id`. */
function findsAnotherOwner({ test, negated }: Decision): boolean {
  const sides = test.split(negated ? /===?/ : /!==?/).map(spoken);
  return sides.length === 2 && sides.every((side) => OWNER.test(side)) && sides.some((side) => CALLER.test(side));
}
