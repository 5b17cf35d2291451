// Every pattern is matched against words in lower case, with spaces between them, so `author` is never `auth`.

export interface Topic {
  /** To follow "handles". */
  name: string;
  /** In the name of a function or of its class. */
  names: RegExp;
  /** In the name of a folder or file. */
  paths?: RegExp;
  /** Where a framework keeps such code, matched against the path as it is written. */
  places?: RegExp;
  /** In a dotted name that the code uses. */
  uses?: RegExp;
}

const whole = (alternatives: string): RegExp => new RegExp(`\\b(?:${alternatives})\\b`);

/** A word with other meanings, such as session, token or signature, counts only beside a second one. */
export const TOPICS: readonly Topic[] = [
  {
    name: "passwords",
    names: whole("passwords?|passwd|passphrase|(?:check|verify|validate) credentials?"),
    paths: whole("passwords?"),
    uses: whole(
      "bcrypt|bcryptjs|argon ?2|scrypt|pbkdf ?2|passlib|b crypt|crypt context|password (?:hasher|encoder)|" +
        "(?:hash|check|verify|compare|make) password|(?:generate|check) password hash|" +
        "has secure password|authenticate by|^hash (?:make|check)$|^password verify$",
    ),
  },
  {
    name: "signing",
    names: whole(
      "jwt|jwks?|hmac|(?:verify|check|validate) (?:\\w+ )?signature|sign (?:token|payload|request|url|cookie)",
    ),
    paths: whole("jwt"),
    uses: whole(
      "hmac|jsonwebtoken|jwts|jwt (?:sign|verify|encode|decode|parse|new)|sign jwt|itsdangerous|signing (?:dumps|loads)|" +
        "timing safe equal|constant time compare|compare digest|fixed time equals|secure compare|^hash equals$|message verifier",
    ),
  },
  {
    name: "encryption",
    names: whole("encrypt|decrypt|encryption|cipher"),
    paths: whole("encryption"),
    uses: whole(
      "create (?:de)?cipheriv|new cipher|cipher get instance|fernet|aes (?:gcm|create)|aesgcm|secretbox|" +
        "subtle (?:en|de)crypt|insecure skip verify|reject unauthorized|message encryptor|(?:openssl|crypt) (?:en|de)crypt",
    ),
  },
  {
    name: "cross-site protection",
    names: whole("csrf|xsrf|anti ?forgery|cors|content security policy"),
    paths: whole("csrf|xsrf"),
    uses: whole("cross origin protection"),
  },
  {
    name: "sessions and cookies",
    names: whole(
      "(?:session|auth|login|secure) cookies?|(?:set|clear|sign) (?:\\w+ )?cookies?|(?:web|login|auth|user) sessions?|" +
        "(?:revoke|invalidate|destroy|rotate|regenerate|verify|validate) sessions?|session (?:middleware|token)",
    ),
    paths: whole("cookies?$|web session|session middleware"),
    uses: whole(
      "set cookie|cookies (?:set|append)|same ?site|http ?only|session (?:regenerate|destroy|cycle key|invalidate)|" +
        "^reset session$|^setcookie$|cookies (?:permanent )?(?:signed|encrypted)",
    ),
  },
  {
    name: "sign-in",
    names: whole(
      "auth|authn|authenticate|authenticator|authentication|login|logout|(?:log|sign) in$|oauth ?2?|oidc|open id|saml|" +
        "ldap|web authn|webauthn|passkeys?|totp|mfa|two factor|" +
        "(?:create|generate|issue|verify|validate|revoke|rotate|hash) (?:access|refresh|api|auth|reset|bearer) (?:token|key)",
    ),
    paths: whole("auth|authn|authentication|oauth ?2?|oidc|saml|webauthn"),
  },
  {
    name: "permissions",
    names: whole(
      "authz|authori[sz]e|authori[sz]ation|(?:has|check|verify|grant|revoke|effective) (?!directory|folder|file permission)(?:\\w+ )?(?:permissions?|access)|acl|rbac|access control|" +
        "user can \\w+|allowed to|(?:edit|delet|undelet|destroy|view|read|writ|manage)e?able by",
    ),
    paths: whole("authz|authori[sz]ation|permissions?$|^permissions|acl|rbac"),
    places: /(?:^|\/)app\/(?:\w+\/)*policies\/\S*policy\.(?:rb|php)$|\/ability\.rb$|Voter\.php$/i,
  },
];
