// The seeded edits. Each changes one place in one file, and nothing follows it.
import { shuffled } from "../support/sampling.js";

const NEW_PARAMETER = { typescript: "seeded: number", go: "seeded int", java: "int seeded" };

const lineEnd = (text, from) => `${text}\n`.indexOf("\n", from);

const splice = (text, start, end, inserted) => text.slice(0, start) + inserted + text.slice(end);

/** Where the definition's name is declared, past any annotations and a receiver. */
function nameOffset({ file, name, definition, isCallable }) {
  const pattern = new RegExp(`(?<![\\w@.])${name}\\b${isCallable ? "(?=\\s*[(<[=:?])" : ""}`);
  const found = file.source.text.slice(definition.start, definition.end).search(pattern);
  return found < 0 ? undefined : definition.start + found;
}

function isOnLinesOfItsOwn({ file, definition: { start, end } }) {
  const { text } = file.source;
  return (
    /^\s*$/.test(text.slice(text.lastIndexOf("\n", start) + 1, start)) &&
    /^[;,]?\s*(?:\/\/.*)?$/.test(text.slice(end, lineEnd(text, end)))
  );
}

function removal(entity) {
  const { text } = entity.file.source;
  const { start, end } = entity.definition;
  return isOnLinesOfItsOwn(entity) && splice(text, start, lineEnd(text, end), "");
}

function renaming(entity) {
  const offset = nameOffset(entity);
  const end = offset + entity.name.length;
  return offset !== undefined && !entity.definition.constructs && splice(entity.file.source.text, end, end, "Seeded");
}

function addedParameter(entity, language) {
  const { text } = entity.file.source;
  const open = entity.isCallable ? nameOffset(entity) + entity.name.length : -1;
  const isEmpty = text[open + 1] === ")";
  const isPlain = text[open] === "(" && !entity.definition.value;
  return isPlain && splice(text, open + 1, open + 1, NEW_PARAMETER[language] + (isEmpty ? "" : ", "));
}

/** Calls are found in the text, so that those which Faultline cannot resolve are drawn as well. */
function wrongCalls(files, entities) {
  const names = new Set(entities.filter(({ isCallable }) => isCallable).map(({ name }) => name));
  const declared = new Set(entities.map((entity) => `${entity.file.path} ${nameOffset(entity)}`));
  return files.flatMap(({ path, source }) =>
    [...source.text.matchAll(/\b(\w+)\((\))?/g)].flatMap(({ 0: whole, 1: name, 2: isEmpty, index }) => {
      const lead = source.text.slice(source.text.lastIndexOf("\n", index) + 1, index);
      if (!names.has(name) || declared.has(`${path} ${index}`) || /\/\/|^\s*\/?\*/.test(lead)) return [];
      const open = index + whole.indexOf("(") + 1;
      const make = () => splice(source.text, open, open, isEmpty ? "0" : "0, ");
      return [{ path, line: source.lineAt(index), name, make }];
    }),
  );
}

/** As many edits of each kind, in an order that anyone can draw again. */
export function seededEdits(files, language, perKind) {
  const isWritten = ({ name, kind, definition }) =>
    /^\w+$/.test(name) && kind !== "route" && definition.end > definition.start;
  const entities = files.flatMap((file) => file.entities.filter(isWritten));
  const toEach = (edit) =>
    entities.map((entity) => ({
      path: entity.file.path,
      line: entity.symbol.startLine,
      name: entity.qualifiedName,
      make: () => edit(entity, language),
    }));
  const kinds = {
    remove: toEach(removal),
    rename: toEach(renaming),
    "add a parameter": toEach(addedParameter),
    "call wrongly": wrongCalls(files, entities),
  };
  return Object.entries(kinds).flatMap(([kind, candidates]) => {
    const drawn = [];
    for (const { make, ...place } of shuffled(candidates, ({ path, line, name }) => `${kind}${path}${line}${name}`)) {
      const text = drawn.length < perKind && make();
      if (text) drawn.push({ kind, ...place, text });
    }
    return drawn;
  });
}
