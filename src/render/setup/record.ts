import { posix } from "node:path";
import type { Boundary, NewFile } from "../../model/setup.js";
import { yamlList } from "../yaml.js";

/** It is only proposed, so it binds nothing until the team accepts it. */
export function proposedRecord({ upper, lower, users, lowerFiles }: Boundary): NewFile {
  const name = `0001-keep-${posix.basename(lower)}-independent-of-${posix.basename(upper)}`;
  const text = `---
status: proposed
constraints:
  - from: ${yamlList([`${lower}/**`])}
    neverUses: ${yamlList([`${upper}/**`])}
---

# Keep \`${posix.basename(lower)}\` independent of \`${posix.basename(upper)}\`

## Context

${users} source files in \`${upper}\` use \`${lower}\`, and none of the ${lowerFiles} in \`${lower}\` uses \`${upper}\`. A use in that direction would make each folder depend on the other.

## Decision

Code in \`${lower}\` never uses code in \`${upper}\`.

## Consequences

What both need belongs in \`${lower}\`, or is passed to it. Tests may use either.

Once the status is \`accepted\`, a pull request that adds such a use waits for an approval.
`;
  return { path: `docs/adr/${name.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.md`, text };
}
