import type { GitHub } from "../client.js";

/** The account behind a workflow's own token. */
export const WORKFLOW_ACCOUNT = "github-actions[bot]";

/** The token's login. It comes from GraphQL, since `GET /user` is closed to an app's token. */
export async function readViewer({ api }: GitHub): Promise<string> {
  return (await api.graphql<{ viewer: { login: string } }>("query { viewer { login } }")).viewer.login;
}

/** GraphQL may spell an app's login without the `[bot]` that REST gives it. */
export function isViewer(viewer: string | undefined, login: string): boolean {
  return login === viewer || login === `${viewer}[bot]`;
}
