/** `GET /api/orders/{id}`, with one slash between the parts and none at the end. */
export function routeName(method: string, ...parts: string[]): string {
  const segments = parts.flatMap((part) => part.split("/")).filter((segment) => segment !== "");
  return `${method.toUpperCase()} /${segments.join("/")}`;
}
