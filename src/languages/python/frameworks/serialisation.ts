import type { Serialisation } from "../../serialisation.js";
import { isNamedLikeData } from "../../toolkit/serialisation.js";

const MODEL =
  /^class \w+\([^)]*\b(?:BaseModel|SQLModel|TypedDict|Struct|\w*Schema|\w*Serializer)\b|^@(?:\w+\.)?dataclass/m;
const FIELD = /^\w+\s*(?::(?!\s*ClassVar)|=\s*(?:\w+\.)?(?:\w+(?:Field|Serializer)|(?<=fields\.)\w+)\()/;
const RENAMED = /\b(?:alias|serialization_alias|data_key)=["']([^"']+)/;
const OPTIONAL = /NotRequired|\bdefault(?:_factory)?=|required=False|read_only=True|MethodField|ReadOnly/;

/** Pydantic, dataclasses, Marshmallow and Django REST Framework. */
export const SERIALISATION: Serialisation = {
  hasStaticFields: true,
  // A line that ends in an open bracket goes on to the line that starts by closing it.
  restOfField: /^.*[([]\n[\s\S]*?(?:\n {0,4}[)\]].*|$)|^[^\n#]*/,
  isSerialised: (declarations, name) => isNamedLikeData(name) && declarations.some((text) => MODEL.test(text)),
  nameOf(field, name) {
    if (!FIELD.test(field) || name === "model_config" || /\bexclude=True/.test(field)) return undefined;
    return RENAMED.exec(field)?.[1] ?? name;
  },
  isRequired(field) {
    if (OPTIONAL.test(field)) return false;
    if (/^\w+\s*=/.test(field)) return !/=\s*fields\./.test(field) || /required=True/.test(field);
    return !/\s=\s/.test(field) || /\s=\s(?:\w+\.)?Field\(\s*(?:\.\.\.|\w+=|\))/.test(field);
  },
};
