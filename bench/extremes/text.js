/** What `make` gives for each number from 0 to `count - 1`. */
export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** The same, as the lines of a text. */
export const lines = (count, make) => `${times(count, make).join("\n")}\n`;

/** The same, where each is a path and its text. */
export const files = (count, make) => Object.fromEntries(times(count, make));
