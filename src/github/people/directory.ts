import { isAddress, isAuthor, isTeam, type People } from "../../gate/panel.js";
import { nameKey } from "../../gate/reviews.js";
import { type GitHub, PAGE_SIZE } from "../client.js";
import { isForbidden, isHidden, statusOf } from "../failures.js";
import { isBot, type PullRequest } from "../pull-request.js";

// Each lookup is a request, and a public repository can collect any number of strangers' approvals.
const MAX_APPROVERS = 30;
const MAX_LOOKUPS = 10;

/** Collects what GitHub says about people. A question that fails leaves them unknown, which never opens the gate. */
export class Directory implements People {
  readonly author: string;
  requesters: readonly string[] = [];
  approvers: readonly string[] = [];
  accessComplete = false;
  soleMaintainer = false;
  readonly access = new Map<string, boolean>();
  readonly teams = new Map<string, readonly string[] | "hidden">();
  /** Failed questions whose answers could have opened the gate. */
  readonly failures: { task: string; error: unknown }[] = [];
  /** A question that failed has had its retries, and is not asked again. */
  private readonly asked = new Set<string>();
  /** Whether `access` holds every collaborator that the token can see. */
  private listedInFull = false;

  /** `members` is the token that may see the organisation's teams and private members. */
  constructor(
    private readonly pull: PullRequest,
    private readonly github: GitHub,
    private readonly members: GitHub,
  ) {
    this.author = pull.author;
  }

  /** Finds out who has write access, or at least that `wanted` people besides the author do. */
  async learnWriters(wanted: number, soleMaintainer: boolean): Promise<void> {
    try {
      const lister = await this.listCollaborators();
      const isShort = this.listedInFull && this.otherWriters() < wanted;
      this.accessComplete = isShort && (await this.seesEveryone(lister));
    } catch (error) {
      if (!isHidden(error)) return void this.failures.push({ task: "list the people with write access", error });
    }
    this.soleMaintainer = soleMaintainer;
    if (this.accessComplete || this.otherWriters() > 0) return;
    // A sole maintainer can be hidden from the list too.
    for (const login of this.unknown(this.requesters.length > 0 ? this.requesters : [this.author])) {
      await this.lookUp(login);
    }
  }

  /** Those of `logins`, which are in the order of their reviews, whose write access GitHub confirms. */
  async writersAmong(logins: readonly string[]): Promise<string[]> {
    const listed = (login: string) => Number(this.writes(login));
    const confirmed: string[] = [];
    // Newest first, so that a writer whom the list lacks can always get past a crowd by approving again.
    const likeliestFirst = logins.toReversed().sort((a, b) => listed(b) - listed(a));
    for (const login of likeliestFirst.slice(0, MAX_APPROVERS)) {
      if (await this.lookUp(login)) confirmed.push(login);
    }
    return confirmed;
  }

  /** Learns the members of the teams among `names`, and enough of their access to tell if `wanted` may approve. */
  async learnNames(names: readonly string[], wanted: number): Promise<void> {
    const accounts = names.filter((name) => !isAddress(name));
    const logins = new Set(accounts.filter((name) => !isTeam(name)));
    for (const team of accounts.filter(isTeam)) {
      for (const login of await this.membersOf(team)) logins.add(login);
    }
    // A name that a one-page list lacks is rare, and likely a mistake worth reporting.
    const isSettled = () => !this.listedInFull && this.otherWriters([...logins]) >= wanted;
    for (const login of this.unknown([...logins]).slice(0, MAX_LOOKUPS)) {
      if (!isSettled()) await this.lookUp(login);
    }
  }

  /** Those of `names` whose review GitHub would let us request. */
  async requestable(names: readonly string[]): Promise<string[]> {
    for (const login of this.unknown(names.filter((name) => !isTeam(name))).slice(0, MAX_LOOKUPS))
      await this.lookUp(login);
    return names.filter((name) => this.writes(name) || Array.isArray(this.teams.get(nameKey(name))));
  }

  /** Gives the token that listed them. */
  private async listCollaborators(token = this.members): Promise<GitHub> {
    const { api, repository } = token;
    try {
      const page = await api.repos.listCollaborators({ ...repository, permission: "push", per_page: PAGE_SIZE });
      for (const user of page.data) {
        this.access.set(nameKey(user.login), user.permissions?.push !== false && !isBot(user));
      }
      this.listedInFull = !hasNextPage(page.headers.link);
      return token;
    } catch (error) {
      if (token === this.github || !isHidden(error)) throw error;
      return this.listCollaborators(this.github);
    }
  }

  /**
   * GitHub silently leaves out the collaborators that a token cannot see. The team token's list is believed
   * unless the token lacks Members: read, which shows in a 403 for the organisation's teams.
   */
  private async seesEveryone(token: GitHub): Promise<boolean> {
    if (this.pull.ownedByUser) return true;
    if (token === this.github) return false;
    try {
      await token.api.teams.list({ org: token.repository.owner, per_page: 1 });
      return true;
    } catch (error) {
      if (!isHidden(error)) throw error;
      return !isForbidden(error);
    }
  }

  private writes(login: string): boolean {
    return this.access.get(nameKey(login)) === true;
  }

  private unknown(logins: readonly string[]): string[] {
    return logins.filter((login) => !this.access.has(nameKey(login)));
  }

  private otherWriters(among: readonly string[] = [...this.access.keys()]): number {
    return new Set(among.map(nameKey).filter((key) => this.writes(key) && !isAuthor(key, this))).size;
  }

  private async lookUp(username: string): Promise<boolean> {
    const { api, repository } = this.github;
    if (this.asked.has(nameKey(username))) return this.writes(username);
    this.asked.add(nameKey(username));
    try {
      const { data } = await api.repos.getCollaboratorPermissionLevel({ ...repository, username });
      const writes = ["write", "admin"].includes(data.permission) && !isBot(data.user ?? { login: username });
      this.access.set(nameKey(username), writes);
      return writes;
    } catch (error) {
      if (statusOf(error) === 404) this.access.set(nameKey(username), false);
      else this.failures.push({ task: `check the access of ${username}`, error });
      return false;
    }
  }

  private async membersOf(team: string): Promise<readonly string[]> {
    const key = nameKey(team);
    if (!this.asked.has(key)) {
      this.asked.add(key);
      const { api } = this.members;
      const [org = "", slug = ""] = key.split("/");
      try {
        const users = await api.paginate(api.teams.listMembersInOrg, { org, team_slug: slug, per_page: PAGE_SIZE });
        const logins = users.map((user) => user.login);
        this.teams.set(key, logins);
      } catch (error) {
        if (isHidden(error)) this.teams.set(key, "hidden");
        else this.failures.push({ task: `read the members of ${team}`, error });
      }
    }
    const members = this.teams.get(key);
    return members === undefined || members === "hidden" ? [] : members;
  }
}

function hasNextPage(link: string | undefined): boolean {
  return link?.includes('rel="next"') === true;
}
