import type { Conventions } from "../../meaning.js";

export const CONVENTIONS: Conventions = {
  spellsOwnName: /\b__(?:func|(?:PRETTY_)?FUNCTION)__\b/,
  oneNamespace: true,
  // The system's headers read the reserved macros, and the linker finds entry points and handlers.
  names: /^(?:main|NDEBUG|_[A-Z]\w+|__\w+|\w+_(?:IRQ)?Handler|(?:Java|PyInit|luaopen|Init)_\w+)$/,
};
