import { each, setOf } from "../toolkit/words.js";

const SUBTYPES = "Traversable IteratorAggregate Generator ArrayIterator ArrayObject";

export const ITERATORS = setOf(`Iterator ${SUBTYPES}`);

/** Declares methods that all return the same. */
export function methods(names: string, returns: string, parameters = ""): string {
  return each(names, (name) => `/** ${parameters} @return ${returns} */ function ${name}($first, $second) {}`);
}

/** One type parameter stands for the values of a container, since keys have no members. */
export const PRELUDE_SOURCE = `<?php
/** @template T */ class __Array { /** @var T */ const __item = 0; }
/** @template T */ class Iterator { /** @var T */ const __item = 0; ${methods("current", "T")} }
${each(SUBTYPES, (name) => `/** @template T @extends Iterator<T> */ class ${name} {}`)}
${methods("array_filter array_values array_reverse array_slice array_unique array_merge iterator_to_array", "T", "@template T @param T $first")}
${methods("reset end current array_shift array_pop", "T", "@template T @param T[] $first")}
`;
