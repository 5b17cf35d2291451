import type { Serialisation } from "../../serialisation.js";
import { isNamedLikeData } from "../../toolkit/serialisation.js";

const LEFT_OUT = /@JsonIgnore\b|@Inject|@Autowired/;
const RENAMED = /@(?:JsonProperty|JsonbProperty|SerializedName)\((?:[^)]*value\s*=\s*)?"([^"]+)/;

/** Jackson, JSON-B and Gson, with Bean Validation. */
export const SERIALISATION: Serialisation = {
  isSerialised: (_declarations, name) => isNamedLikeData(name),
  nameOf: (field, name) => (LEFT_OUT.test(field) ? undefined : (RENAMED.exec(field)?.[1] ?? name)),
  isRequired: (field) => /@Not(?:Null|Blank|Empty)\b|@JsonProperty\([^)]*required\s*=\s*true/.test(field),
};
