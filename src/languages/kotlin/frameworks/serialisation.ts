import type { Serialisation } from "../../serialisation.js";
import { isNamedLikeData } from "../../toolkit/serialisation.js";

const LEFT_OUT = /@(?:\w+:)?(?:JsonIgnore|Transient|Inject|Autowired)\b|\bprivate\s/;
const RENAMED = /@(?:\w+:)?(?:JsonProperty|SerialName|SerializedName|Json)\((?:\w+\s*=\s*)?"([^"]+)/;
const VALIDATED = /@(?:\w+:)?Not(?:Null|Blank|Empty)\b/;
// A type without `?` and without a default.
const NEVER_NULL = /\bva[lr]\s+\S+\s*:[^=]*[^=?\s]$/;

/** kotlinx.serialization, Jackson, Gson and Moshi. */
export const SERIALISATION: Serialisation = {
  isSerialised: (_declarations, name) => isNamedLikeData(name),
  nameOf: (field, name) => (LEFT_OUT.test(field) ? undefined : (RENAMED.exec(field)?.[1] ?? name)),
  isRequired: (field) => VALIDATED.test(field) || NEVER_NULL.test(field),
};
