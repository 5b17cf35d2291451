import * as z from "zod/mini";
import { glob, list, MAX_PATTERN_LENGTH, optionalList, section, text } from "./fields.js";
import type { Constraint } from "./settings.js";

function isRegularExpression(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const forbids = ({ neverUses, neverAdds, alsoChanges }: Constraint): boolean =>
  neverUses.length + neverAdds.length + alsoChanges.length > 0;

/** The same in the configuration and in a record's front matter. */
export const constraintsSchema = list(
  section({
    from: optionalList(glob),
    except: optionalList(glob),
    neverUses: optionalList(glob),
    neverAdds: optionalList(
      text(MAX_PATTERN_LENGTH).check(z.refine(isRegularExpression, "must be a regular expression")),
    ),
    alsoChanges: optionalList(glob),
  }).check(z.refine(forbids, "must have neverUses, neverAdds or alsoChanges")),
);
