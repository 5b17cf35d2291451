import { backoff, type GitHub, MAX_ATTEMPTS, NOT_REPEATABLE, PAGE_SIZE } from "./client.js";
import { ignoreMissing, isThrottled, isTransient, statusOf } from "./failures.js";
import { isViewer, readViewer, WORKFLOW_ACCOUNT } from "./people/viewer.js";

interface Comment {
  id: number;
  body: string;
}

// How often the list is read for a comment whose creation got no clear answer, 1, 2 and 4 s apart.
const LOOKS = 3;

/** The one comment that this token keeps on a pull request, known by its leading marker and its author. */
export class StickyComment {
  private own: Comment[] = [];
  private viewer: string | undefined;

  private constructor(
    private readonly github: GitHub,
    private readonly number: number,
    private readonly marker: string,
  ) {}

  static async find(github: GitHub, number: number, marker: string): Promise<StickyComment> {
    const comment = new StickyComment(github, number, marker);
    await comment.list();
    return comment;
  }

  /** Undefined while there is no comment. */
  get body(): string | undefined {
    return this.own[0]?.body;
  }

  /**
   * Makes `body` the text of the one comment. Returns false, with this text unwritten, when another run
   * opened the comment first; the caller may then read `body` and write again.
   */
  async write(body: string): Promise<boolean> {
    const written = (await this.update(body)) || (await this.create(body));
    const { api, repository } = this.github;
    for (const { id } of this.own.splice(1)) {
      await api.issues.deleteComment({ ...repository, comment_id: id }).catch(ignoreMissing);
    }
    return written;
  }

  private async update(body: string): Promise<boolean> {
    const { api, repository } = this.github;
    for (let [oldest] = this.own; oldest; [oldest] = this.own) {
      try {
        if (oldest.body !== body) await api.issues.updateComment({ ...repository, comment_id: oldest.id, body });
        oldest.body = body;
        return true;
      } catch (error) {
        if (statusOf(error) !== 404) throw error;
        this.own.shift();
      }
    }
    return false;
  }

  /** GitHub has no atomic upsert, so every attempt is followed by a look at what is there now. */
  private async create(body: string): Promise<boolean> {
    const { api, repository } = this.github;
    const parameters = { ...repository, issue_number: this.number, body, request: NOT_REPEATABLE };
    const holdsThisText = () => this.body?.trimEnd() === body.trimEnd();
    for (let attempt = 1; ; attempt++) {
      let created: Comment;
      try {
        const { data } = await api.issues.createComment(parameters);
        this.viewer = data.user?.login ?? this.viewer;
        created = { id: data.id, body };
      } catch (error) {
        if (!isTransient(error)) throw error;
        if (await this.watchFor(() => true)) return holdsThisText();
        if (attempt === MAX_ATTEMPTS) throw error;
        continue;
      }
      // An attempt that seemed to fail may still turn up.
      if (attempt > 1) await this.watchFor(({ id }) => id !== created.id);
      else await this.list();
      if (!this.own.some(({ id }) => id === created.id)) this.own = [...this.own, created].sort((a, b) => a.id - b.id);
      return this.own[0]?.id === created.id || (attempt > 1 && holdsThisText());
    }
  }

  /** The list can lag behind a write. */
  private async watchFor(isWanted: (comment: Comment) => boolean): Promise<boolean> {
    for (let look = 1; look <= LOOKS; look++) {
      await this.github.clock.sleep(backoff(look));
      await this.list();
      if (this.own.some(isWanted)) return true;
    }
    return false;
  }

  private async list(): Promise<void> {
    const { api, repository } = this.github;
    const parameters = { ...repository, issue_number: this.number, per_page: PAGE_SIZE };
    const comments = await api.paginate(api.issues.listComments, parameters);
    const marked = comments.filter((comment) => comment.body?.startsWith(this.marker));
    if (marked.length > 0) this.viewer ??= await this.identify(marked.map((comment) => comment.user?.login));
    this.own = marked
      .filter((comment) => comment.user && isViewer(this.viewer, comment.user.login))
      .map(({ id, body = "" }) => ({ id, body }));
  }

  private async identify(authors: (string | undefined)[]): Promise<string> {
    try {
      return await readViewer(this.github);
    } catch (error) {
      // During an outage, a wrong guess would open a second comment beside that of an app or a person's token.
      if ((isTransient(error) || isThrottled(error)) && !authors.includes(WORKFLOW_ACCOUNT)) throw error;
      return WORKFLOW_ACCOUNT;
    }
  }
}
