import type { Serialisation } from "../../serialisation.js";
import { isNamedLikeData } from "../../toolkit/serialisation.js";

const LEFT_OUT = /\[JsonIgnore\]|^\s*(?:private|protected|internal)\s/m;
const RENAMED = /\bJsonProperty(?:Name)?\("([^"]+)/;

/** System.Text.Json and Json.NET, with ASP.NET's default of camel case. */
export const SERIALISATION: Serialisation = {
  hasProperties: true,
  isSerialised: (_declarations, name) => isNamedLikeData(name),
  nameOf(field, name) {
    if (LEFT_OUT.test(field)) return undefined;
    return RENAMED.exec(field)?.[1] ?? name.replace(/^./, (letter) => letter.toLowerCase());
  },
  isRequired: (field) => /[[,:]\s*(?:Json|Bind)?Required\b|\brequired\s/.test(field),
};
