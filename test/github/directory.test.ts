import { expect, test } from "vitest";
import { choosePanel } from "../../src/gate/panel.js";
import { connect } from "../../src/github/client.js";
import { Directory } from "../../src/github/people/directory.js";
import { fakeClock } from "../support/fake-github/runners.js";
import { FakeGitHub } from "../support/fake-github/server.js";
import { OWNER, REPO, TOKEN } from "../support/fake-github/state.js";

const MEMBERS = "members-token";
const LIST = /collaborators$/;

test.each([
  ["the workflow's token in an organisation", {}, false],
  ["a user's repository", { ownedByUser: true }, true],
  ["a user's repository whose list is refused", { ownedByUser: true, fault: [LIST, { status: 403 }] }, false],
  ["a team token", { teamToken: MEMBERS }, true],
  ["a team token that cannot see members", { teamToken: TOKEN }, false],
  ["a team token that is refused the list", { teamToken: MEMBERS, fault: [LIST, { status: 403 }] }, false],
  ["a team token in an outage", { teamToken: MEMBERS, fault: [/teams$/, { status: 502 }, 4] }, false],
  ["`sole-maintainer`, who is hidden", { sole: true, hidden: true }, true],
  ["`sole-maintainer` in an outage", { sole: true, fault: [LIST, { status: 502 }, 4] }, false],
])("is the author proven to be the only writer by %s", async (_, given, proven) => {
  const fake = await FakeGitHub.start("");
  fake.access = new Map([["author", "admin"]]);
  fake.tokens.set(MEMBERS, { login: "acme-app[bot]", permissions: { members: "read" } });
  if (given.hidden) fake.privateMembers.add("author");
  if (given.fault) fake.fail(...given.fault);
  const connection = { apiUrl: `${fake.url}/api/v3`, fetch, clock: fakeClock() };
  const github = connect(connection, TOKEN, { owner: OWNER, repo: REPO });
  const members = given.teamToken ? github.withToken(given.teamToken) : github;
  const people = new Directory({ author: "author", ownedByUser: given.ownedByUser }, github, members);
  await people.learnWriters(1, given.sole === true);
  expect(choosePanel([], people, new Set()).size === 0).toBe(proven);
});
