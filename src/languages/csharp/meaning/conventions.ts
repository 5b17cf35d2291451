import type { Conventions } from "../../meaning.js";

export const CONVENTIONS: Conventions = {
  spellsOwnName: /(?<![\w.])(?:this\.)?GetType\(\)\.(?:Full)?Name\b/,
  spellsName: /nameof\([\w.]*§\)|typeof\(§\)\.(?:Full)?Name\b/,
  plainBases: /^(?:object|I[A-Z]\w+|\w*Exception)$/,
  names:
    /^(?:Main|Configure\w*Services|Configure|Invoke(?:Async)?|BindAsync|TryParse|ShouldSerialize\w+|Deconstruct|Get(?:Async)?Enumerator|GetAwaiter|\w+Controller)$/,
  // A property has no parameters at all. JSON, model binding and database columns go by its name.
  serialises: ({ isCallable, parameters }) => isCallable && parameters === undefined,
  // A Razor page's address is its path.
  placeOf: (path) => (/\.(?:cshtml|razor)\.cs$/.test(path) ? path : ""),
};
