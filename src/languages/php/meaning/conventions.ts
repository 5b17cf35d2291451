import type { Conventions } from "../../meaning.js";

export const CONVENTIONS: Conventions = {
  // Magic methods, those of the built-in interfaces, and the ones that Laravel and Symfony look for.
  names:
    /^(?:__\w+|handle|boot\w*|register|scope[A-Z]\w*|[gs]et\w+Attribute|jsonSerialize|getIterator|offset[A-Z]\w+)$/,
  spellsOwnName: /\b(?:__CLASS__|__FUNCTION__|(?:static|self|\$this)::class|get_(?:called_)?class\((?:\$this)?\))/,
  plainBases: /^(?:\w*Exception|Stringable)$/,
  // Twig, forms and serialisers reach a property through its accessors.
  serialises: ({ name }) => /^(?:get|set|is|has)[A-Z]/.test(name),
  // Laravel loads these by their paths.
  placeOf: (path) => (/(?:^|\/)(?:config|routes|lang|public|bootstrap|migrations|views)\//.test(path) ? path : ""),
  ownPlace: /\b__(?:DIR|FILE|NAMESPACE)__\b/,
  // Laravel gives its facades and helper classes global aliases.
  globalModules: ["Illuminate.Support.Facades", "Illuminate.Support"],
  routesInOrder: true,
};
