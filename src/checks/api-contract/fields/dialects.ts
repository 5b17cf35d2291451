/** How one language's serialisers read a type. Each function gets declarations as they are written. */
export interface Dialect {
  /** @param declarations Those of the type and its bases. */
  isSerialised(declarations: readonly string[], name: string): boolean;
  /** Its name on the wire. Undefined for a field that is left out. */
  nameOf(field: string, name: string): string | undefined;
  isRequired(field: string, name: string): boolean;
  /** Its types say that they are serialised, so a use anywhere in a handler counts, and not only in its signature. */
  isMarked?: boolean;
}

// What a framework hands to a handler, besides the request.
const COLLABORATOR =
  /(?:Service|Repository|Context|Manager|Client|Controller|Resource|Handler|Store|Provider|Factory|Props|Options|Config|Settings|Session|Principal)$/;

const isData = (_: readonly string[], name: string): boolean => !COLLABORATOR.test(name);

const captured = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.[1];

export const TYPESCRIPT: Dialect = {
  isSerialised: ([declaration = ""], name) => isData([], name) && !/^[^{]*\benum\b/.test(declaration),
  nameOf: (field, name) =>
    /@Exclude\(|\b(?:private|protected)\s/.test(field)
      ? undefined
      : (captured(/@Expose\(\{\s*name:\s*["']([^"']+)/, field) ?? name),
  isRequired: (field, name) => !(field.includes(`${name}?`) || /@IsOptional\(|\s=\s/.test(field)),
};

const PYTHON_MODEL =
  /^class \w+\([^)]*\b(?:BaseModel|SQLModel|TypedDict|Struct|\w*Schema|\w*Serializer)\b|^@(?:\w+\.)?dataclass/m;
const PYTHON_FIELD = /^\w+\s*(?::(?!\s*ClassVar)|=\s*(?:\w+\.)?(?:\w+(?:Field|Serializer)|(?<=fields\.)\w+)\()/;

const PYTHON: Dialect = {
  isSerialised: (declarations, name) => isData([], name) && declarations.some((text) => PYTHON_MODEL.test(text)),
  nameOf(field, name) {
    if (!PYTHON_FIELD.test(field) || name === "model_config" || /\bexclude=True/.test(field)) return undefined;
    return captured(/\b(?:alias|serialization_alias|data_key)=["']([^"']+)/, field) ?? name;
  },
  isRequired(field) {
    if (/NotRequired|\bdefault(?:_factory)?=|required=False|read_only=True|MethodField|ReadOnly/.test(field))
      return false;
    if (/^\w+\s*=/.test(field)) return !/=\s*fields\./.test(field) || /required=True/.test(field);
    return !/\s=\s/.test(field) || /\s=\s(?:\w+\.)?Field\(\s*(?:\.\.\.|\w+=|\))/.test(field);
  },
};

const GO_TAG = /\b(?:json|form|query|xml):"([^",]*)/;

export const DIALECTS: Readonly<Record<string, Dialect>> = {
  ".py": PYTHON,
  ".go": {
    isMarked: true,
    isSerialised: (declarations) => declarations.some((text) => GO_TAG.test(text)),
    nameOf(field, name) {
      const tag = captured(GO_TAG, field);
      return tag === "-" || /^[a-z]/.test(name) || /^\*?[\w.]+$/.test(field) ? undefined : tag || name;
    },
    isRequired: (field) => /\b(?:binding|validate):"(?:[^"]*,)?required[",]/.test(field),
  },
  ".rs": {
    isMarked: true,
    isSerialised: (declarations) =>
      declarations.some((text) => /derive\([^)]*(?:Des|S)erialize/.test(text) && /\bstruct\b/.test(text)),
    nameOf: (field, name) =>
      /serde\([^)]*\b(?:skip|flatten)\b/.test(field) ? undefined : (captured(/\brename\s*=\s*"([^"]+)/, field) ?? name),
    isRequired: (field) => !/:\s*Option<|serde\([^)]*\bdefault\b/.test(field),
  },
  ".java": {
    isSerialised: isData,
    nameOf: (field, name) =>
      /@JsonIgnore\b|@Inject|@Autowired/.test(field)
        ? undefined
        : (captured(/@(?:JsonProperty|JsonbProperty|SerializedName)\((?:[^)]*value\s*=\s*)?"([^"]+)/, field) ?? name),
    isRequired: (field) => /@Not(?:Null|Blank|Empty)\b|@JsonProperty\([^)]*required\s*=\s*true/.test(field),
  },
  ".kt": {
    isSerialised: isData,
    nameOf: (field, name) =>
      /@(?:\w+:)?(?:JsonIgnore|Transient|Inject|Autowired)\b|\bprivate\s/.test(field)
        ? undefined
        : (captured(/@(?:\w+:)?(?:JsonProperty|SerialName|SerializedName|Json)\((?:\w+\s*=\s*)?"([^"]+)/, field) ??
          name),
    // A type without `?` and without a default.
    isRequired: (field) =>
      /@(?:\w+:)?Not(?:Null|Blank|Empty)\b/.test(field) || /\bva[lr]\s+\S+\s*:[^=]*[^=?\s]$/.test(field),
  },
  ".cs": {
    isSerialised: isData,
    nameOf: (field, name) =>
      /\[JsonIgnore\]|^\s*(?:private|protected|internal)\s/m.test(field)
        ? undefined
        : (captured(/\bJsonProperty(?:Name)?\("([^"]+)/, field) ??
          name.replace(/^./, (letter) => letter.toLowerCase())),
    isRequired: (field) => /[[,:]\s*(?:Json|Bind)?Required\b|\brequired\s/.test(field),
  },
};
