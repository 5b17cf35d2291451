import { expect, test } from "vitest";
import { findingsOn, testEdits } from "./support.js";

const LOGIN = "    - { path: ^/admin/login, roles: PUBLIC_ACCESS }\n";
const ADMIN = "    - { path: ^/admin, roles: ROLE_ADMIN }\n";
const SECURITY = `security:
  firewalls:
    main: { lazy: true }
  role_hierarchy:
    ROLE_ADMIN: ROLE_USER
  access_control:
${LOGIN}${ADMIN}when@test:
  security:
    firewalls:
      main: { http_basic: ~ }
`;
const FILES = { "config/packages/security.yaml": SECURITY };

testEdits(FILES, [
  ["a path is opened", "exempted", ["roles: ROLE_ADMIN", "roles: [ROLE_ADMIN, PUBLIC_ACCESS]"]],
  ["a rule loses its roles", "exempted", [", roles: ROLE_ADMIN", ""]],
  ["a rule is commented out", "may-be-lost", [ADMIN, `#${ADMIN}`]],
  ["a public rule is added", "may-be-lost", [ADMIN, `    - { path: ^/admin/export, roles: PUBLIC_ACCESS }\n${ADMIN}`]],
  ["a role is swapped", "changed", ["roles: ROLE_ADMIN", "roles: ROLE_USER"]],
  ["rules change places", "changed", [LOGIN + ADMIN, ADMIN + LOGIN]],
  ["a firewall is switched off", "changed", ["lazy: true", "security: false"]],
  ["a role inherits more", "changed", ["ROLE_ADMIN: ROLE_USER", "ROLE_USER: ROLE_ADMIN"]],
  ["it can no longer be read", "may-be-lost", ["ROLE_ADMIN }", "ROLE_ADMIN"]],
  ["the layout changes", "", [ADMIN, "    - roles: [ROLE_ADMIN] # staff\n      path: '^/admin'\n"]],
  ["the old name of public access goes", "", ["PUBLIC_ACCESS", "IS_AUTHENTICATED_ANONYMOUSLY"]],
  ["the tests' settings change", "", ["http_basic: ~", "security: false"]],
  ["it is saved with a mark, CRLF and tabs", "", [SECURITY, `\uFEFF${SECURITY.replaceAll("\n", "\t\r\n")}`]],
]);

test("a finding names the path, the role and the line", async () => {
  const [finding] = await findingsOn("guard-removed", FILES, [["roles: ROLE_ADMIN", "roles: PUBLIC_ACCESS"]]);
  expect(finding).toMatchObject({
    level: "high",
    line: 8,
    message: "`access_control` now lets everyone reach `^/admin`, which asked for `ROLE_ADMIN`.",
  });
});
