import { setOf } from "../../../languages/toolkit/words.js";
import { wordsOf } from "../../../store/symbol-names.js";

// Every pattern here is matched against a name's words, in lower case with spaces between them.

const ACCESS =
  "auth[nz]?|authed|authenticated?|authentication|authenticator|authori[sz](?:ed?|ation|er)|permissions?|perms?|" +
  "privileges?|csrf|xsrf|anti ?forgery|acl|rbac|jwt|bearer|admins?|administrators?|super ?users?|staff|moderators?|sudo|" +
  "roles?|owners?|ownership|logged in|signed in|api key|mfa|2 ?fa|otp|cross origin protection";

const PRINCIPAL =
  "users?|session|login|sign in|token|signature|access|scopes?|members?|membership|tenant|origin|elevation";

const DEMAND = "requires?|required|ensure|assert|enforce|must|demand|needs?|deny|restrict|restricted|only";

const INSPECTION = "check|verify|verified|validate|has|is|can|with";

const pattern = (alternatives: string): RegExp => new RegExp(`\\b(?:${alternatives})\\b`);

const both = (first: string, second: string): string => `(?:${first})\\b.*\\b(?:${second})`;

const WRAPS_AS_GUARD = pattern(
  [
    ACCESS,
    "guards?|protect|protected|secured|private (?:procedure|route)|policies|passes test|rate admin|claims",
    "current (?:\\w+ )?user|(?:user|session|token) (?:id )?extractor|deny all|fallback policy|^can|^access$|^check ability",
    "^is granted$|^signed$|^verified$|^abilit(?:y|ies)$|password confirm",
    both(`${DEMAND}|${INSPECTION}`, `${PRINCIPAL}|authority|policy`),
    both(PRINCIPAL, "required|only|check|checker|control"),
  ].join("|"),
);

/** It speaks of access, and only describes, records or limits it. */
const BYSTANDER = pattern(
  "limit|limiter|throttler?|log|logger|logging|audit|router|routes|schema|validation|validator|dto|response|cache|" +
    "layout|provider|context processors?|cors|allow origin|security (?:requirements?|scheme)|principal|^api (?!key)|" +
    "redirect if authenticated|^(?:find|build|prepare|assign|store|track)(?! and )|" +
    "^(?:set|add|load|attach|inject|init|initialize|register)(?! and )|(?:settings|config|service|repository|repo|db|form|id)$",
);

const BARE_EXEMPTION = "^(?:anonymous|unprotected|unguarded)$";

const EXEMPTION = pattern(
  [
    "allow (?:anonymous|any|unauthenticated|guests?)|permit all|^(?:is )?public(?: route| endpoint| procedure| api)?$",
    BARE_EXEMPTION,
    both("skip|no|disable|bypass|without|ignore|optional|maybe", "auth[nz]?|authentication|authori[sz]ation|jwt"),
    both("skip|no|disable|bypass|without|ignore", "csrf|xsrf|anti ?forgery|permissions?|login|acl|guards?"),
    both("auth|authentication|csrf|xsrf|login|permissions?|jwt", "exempt|not required|optional$"),
  ].join("|"),
);

const DEMANDS_ACCESS = new RegExp(
  `^(?:${DEMAND})\\b.*\\b(?:${ACCESS}|${PRINCIPAL}|can|allowed)\\b|^(?:authori[sz]e|authenticate)(?: async| request)?$|` +
    `^throw (?:if|unless)\\b.*\\b(?:can|${ACCESS}|allowed)\\b|^with (?:\\w+ )?(?:auth|admin|permissions?|role)\\b|` +
    "^(?:policy|authorized) scope$|^(?:prevent|block|reject|forbid) (?:guests?|anonymous)\\b",
);

const ASKS_ABOUT_ACCESS = new RegExp(
  `^(?:user )?(?:${INSPECTION})\\b.*\\b(?:${ACCESS}|access|allowed|authority|mod|member|anonymous|csrf token)\\b|` +
    "^(?:authori[sz]e|authenticate) (?:user|admin|for user)$|" +
    "^(?:user )?can \\w|^(?:verify|check|validate) (?:\\w+ )?(?:token|signature|session|origin)$",
);

/** The calls by which a framework's configuration guards many routes at once. */
const POLICY =
  /^(?:(?:fully )?authenticated|has (?:any )?(?:role|authority)|deny all|require (?:authenticated user|authorization|role|claim)|use (?:authori[sz]ation|authentication|antiforgery))$/;

/** A framework's ways to put one question to its policies, so that only the arguments tell two apart. */
const ASKS_POLICIES = /^(?:authorize|can|is granted|deny access unless granted)$/;

/** Its result is what the handler goes on with, so it may well check first. */
const FETCHES =
  /^(?:get|load|find|fetch|parse|resolve|current|check|verify|validate|is|can|require|ensure|assert|must)\b/;

/** `auth.required` and `csrf.New` are named by what stands before the dot. */
const SAYS_NOTHING = setOf(`required require handle handler middleware new wrap serve check verify default layer use
  func from_fn from_fn_with_state bearer basic confirm`);

/** Decorators and attributes that only run the guards among their arguments. */
export const CARRIES_GUARDS = /^(?:use (?:guards|middleware|before)|(?:service|type) filter|method decorator)$/;

export function spoken(name: string): string {
  return wordsOf(name).join(" ");
}

/** `requireAdmin` of `this.guards.requireAdmin`. */
export function lastNameOf(written: string): string {
  return /[\w$]+(?=\W*$)/.exec(written.replace(/<.*>$/s, ""))?.[0] ?? "";
}

function telling(written: string): string {
  const last = lastNameOf(written);
  return spoken(SAYS_NOTHING.has(last.toLowerCase()) || /^\w+(?:-\w+)+$/.test(written) ? written : last);
}

/** For middleware, a decorator, annotation or attribute, a dependency or a permission class. */
export function wrapsAsGuard(written: string): boolean {
  const words = telling(written);
  return WRAPS_AS_GUARD.test(words) && !BYSTANDER.test(words) && !EXEMPTION.test(words);
}

/** Symfony's `Security` is a guard by its expression. Middleware of that name may only set headers. */
export function statesAccessRule({ name, arguments: given }: { name: string; arguments: string }): boolean {
  return name === "Security" && /^(?:expression ?[:=] ?)?["'].*\b(?:is_\w+|has_role|user)\b/.test(given);
}

export function isExemption(written: string): boolean {
  return EXEMPTION.test(spoken(lastNameOf(written)));
}

/** Away from a route such a word has other meanings: an `Unguarded` model only allows mass assignment. */
export function exemptsOnlyRoutes(written: string): boolean {
  return new RegExp(BARE_EXEMPTION).test(spoken(lastNameOf(written)));
}

/** Only the frameworks' own, since a client of another service has a `maybeApplyAuth()` too. */
export function isExemptingCall(written: string): boolean {
  return /^(?:permit all|allow anonymous|disable antiforgery|csrf exempt|login not required|skip (?:authorization|policy scope))$/.test(
    spoken(lastNameOf(written)),
  );
}

/** `requireUser()`: by its name it refuses. */
export function demandsAccess(written: string): boolean {
  const words = spoken(lastNameOf(written));
  return DEMANDS_ACCESS.test(words) && !BYSTANDER.test(words);
}

/** `hasPermission()`: it may refuse, or only answer. */
export function asksAboutAccess(written: string): boolean {
  return ASKS_ABOUT_ACCESS.test(spoken(lastNameOf(written)));
}

export function isPolicy(written: string): boolean {
  return POLICY.test(spoken(lastNameOf(written)));
}

export function asksPolicies(written: string): boolean {
  return ASKS_POLICIES.test(spoken(lastNameOf(written)));
}

export function fetches(written: string): boolean {
  return FETCHES.test(spoken(lastNameOf(written)));
}

/** Whether the `guards` setting lists it, with or without what stands before its dot. */
export function isListed(listed: readonly string[], ...names: (string | undefined)[]): boolean {
  const bare = (name: string): string => name.replace(/^[@[]|\(.*|\]$/g, "").replaceAll("::", ".");
  return listed.map(bare).some((guard) => names.some((name) => name && `.${bare(name)}`.endsWith(`.${guard}`)));
}
