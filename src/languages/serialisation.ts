/** How one language's serialisers read a type. Each function gets declarations as they are written. */
export interface Serialisation {
  /** @param declarations Those of the type and its bases. */
  isSerialised(declarations: readonly string[], name: string): boolean;
  /** Its name on the wire. Undefined for a field that is left out. */
  nameOf(field: string, name: string): string | undefined;
  isRequired(field: string, name: string): boolean;
  /** Its types say that they are serialised, so a use anywhere in a handler counts, and not only in its signature. */
  isMarked?: boolean;
  /** Handlers name no types, so a function that returns a type stands for it. */
  isReturnedByHelpers?: boolean;
  /** A property, which is a method without a signature, counts as a field. */
  hasProperties?: boolean;
  /** The variables of the class itself declare the fields of its instances. */
  hasStaticFields?: boolean;
  /** Matches a field's declaration from its name on, where its definition spans only the name. */
  restOfField?: RegExp;
}
