import { formerPlaceOf } from "../../drafts.js";
import type { ContractDraft } from "../../rules.js";
import { breaks, mayBreak, removal } from "../breaks.js";
import type { Node } from "./documents.js";
import { bodyOf, contentOf, needsCredentials, type Operation } from "./operations.js";
import { type SchemaPair, unfollowed } from "./schemas.js";
import type { Direction } from "./values.js";

/** Compares what one operation takes and returns, as far as the schemas, which it collects for later. */
export class MessageComparison {
  readonly drafts: ContractDraft[] = [];
  readonly schemas: SchemaPair[] = [];

  constructor(
    private readonly old: Operation,
    private readonly now: Operation,
  ) {
    this.compareParameters();
    this.compareBodies();
    this.compareResponses();
    if (needsCredentials(now) && !needsCredentials(old)) {
      const message = `\`${now.name}\` now states that it needs credentials. Clients may not send any.`;
      this.drafts.push(mayBreak(`${old.id} security`, message, now.node));
    }
  }

  private compareParameters(): void {
    const { old, now } = this;
    const label = (parameter: Node): string => `${parameter.text("in")} parameter \`${parameter.text("name")}\``;
    const schemaOf = (parameter: Node): Node => parameter.get("schema") ?? parameter;
    const isHidden = [...now.parameters].some(([key, after]) => after.get("$ref") && !old.parameters.has(key));
    for (const key of new Set([...old.parameters.keys(), ...now.parameters.keys()])) {
      const [before, after] = [old.parameters.get(key), now.parameters.get(key)];
      const about = `${old.id} ${key}`;
      if (key === "body") continue;
      this.drafts.push(...unfollowed(before, after));
      if (before && after && !takesAnyText(schemaOf(after))) {
        this.addSchemas(schemaOf(before), schemaOf(after), "request", after.text("name"));
      }
      // The path itself says that its parameters are there.
      if (key.startsWith("path ") || before?.get("$ref")) continue;
      if (before && !after && !isHidden) {
        this.drafts.push(removal(about, `the ${label(before)} of \`${old.name}\``, before, before.is("deprecated")));
      }
      if (after?.is("required") && !before?.is("required")) {
        const message = `\`${now.name}\` now requires the ${label(after)}.`;
        this.drafts.push(breaks(about, message, after, "Keep it optional, with a default."));
      }
    }
  }

  private compareBodies(): void {
    const [before, after] = [bodyOf(this.old), bodyOf(this.now)];
    const about = `${this.old.id} body`;
    if (after?.is("required") && !before?.is("required") && !before?.get("$ref")) {
      this.drafts.push(breaks(about, `\`${this.now.name}\` now requires a request body.`, after));
    }
    if (before && !after) this.drafts.push(removal(about, `the request body of \`${this.old.name}\``, before, false));
    if (before && after) this.compareContent(before, after, "request");
  }

  /** Errors may come and go, but a client relies on each way to succeed. */
  private compareResponses(): void {
    const [before, after] = [this.old, this.now].map(({ node }) => node.get("responses")?.resolved);
    for (const [status, response] of before?.entries.filter(([code]) => code.startsWith("2")) ?? []) {
      const successor = after?.get(status) ?? after?.get("2XX") ?? (status === "2XX" ? after?.get("200") : undefined);
      if (successor) this.compareContent(response.resolved, successor.resolved, "response");
      else {
        const message = `\`${this.old.name}\` no longer answers with ${status}.`;
        this.drafts.push({
          rule: "schema-break",
          about: `${this.old.id} ${status}`,
          message,
          ...formerPlaceOf(response),
        });
      }
    }
  }

  private compareContent(before: Node, after: Node, direction: Direction): void {
    if (before.get("$ref") || after.get("$ref")) {
      this.drafts.push(...unfollowed(before, after));
      return;
    }
    const offered = contentOf(after);
    for (const [type, media] of contentOf(before)) {
      const anyType = type === "*/*" ? [...offered.values()][0] : offered.get("*/*");
      const successor = offered.get(type) ?? offered.get(type.replace(/\/.*/, "/*")) ?? anyType;
      if (successor) this.addSchemas(media.get("schema"), successor.get("schema"), direction);
      else {
        const what = `\`${type}\` from the ${direction} of \`${this.old.name}\``;
        this.drafts.push(removal(`${this.old.id} ${direction} ${type}`, what, media, false));
      }
    }
  }

  private addSchemas(old: Node | undefined, now: Node | undefined, direction: Direction, path = ""): void {
    if (old && now) this.schemas.push({ old, now, direction, operation: this.now.name, path });
  }
}

/** Every parameter travels as text, so a plain string takes whatever a number or a flag took. */
function takesAnyText({ resolved }: Node): boolean {
  const limits = ["format", "pattern", "enum", "const", "minLength", "maxLength"];
  return resolved.text("type") === "string" && !limits.some((key) => resolved.get(key));
}
