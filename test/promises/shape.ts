/** The JSON types found at each path, such as `$.symbols[].score`. A list's items share one path. */
export type Shape = Map<string, Set<string>>;

function addType(shape: Shape, path: string, type: string) {
  shape.set(path, (shape.get(path) ?? new Set()).add(type));
}

export function shapeOf(value: unknown, path = "$", shape: Shape = new Map()): Shape {
  if (value === null) addType(shape, path, "null");
  else if (Array.isArray(value)) {
    addType(shape, path, "array");
    for (const item of value) shapeOf(item, `${path}[]`, shape);
  } else {
    addType(shape, path, typeof value);
    if (typeof value === "object") for (const key in value) shapeOf(value[key], `${path}.${key}`, shape);
  }
  return shape;
}

/** The shape that a JSON Schema describes. A property that may be left out also has the type `undefined`. */
export function shapeOfSchema(schema, path = "$", shape: Shape = new Map()): Shape {
  const alternatives = schema.anyOf ?? schema.oneOf;
  for (const alternative of alternatives ?? []) shapeOfSchema(alternative, path, shape);
  if (!alternatives) for (const type of [schema.type ?? "unknown"].flat()) addType(shape, path, type);
  if (schema.items) shapeOfSchema(schema.items, `${path}[]`, shape);
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    shapeOfSchema(property, `${path}.${key}`, shape);
    if (!schema.required?.includes(key)) addType(shape, `${path}.${key}`, "undefined");
  }
  return shape;
}

/** What would surprise a program that was written to read `before`. Added fields and other values would not. */
export function breakingChanges(before: Shape, today: Shape): string[] {
  return [...before].flatMap(([path, types]) => {
    const typesToday = today.get(path);
    if (!typesToday) return [`${path} is gone`];
    const newTypes = [...typesToday].filter((type) => !types.has(type));
    return newTypes.map((type) => `${path} was ${[...types].join(" or ")}, and can now be ${type}`);
  });
}
