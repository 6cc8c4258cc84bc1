import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryWith } from "../../../kubekinds/test/changes.js";
import { folderWith } from "../../../kubekinds/test/run-cli.js";
import { readTexts } from "../files/texts.js";
import { readBase } from "../previous/base.js";
import { askGit, ownRepositories } from "./own-repository.js";
import { SourceFiles } from "./source-files.js";

const ORIGIN = "https://git.example.com/team/deploy.git";

async function isOwn(url, path) {
  const sources = new SourceFiles(await readTexts([path]));
  return (await ownRepositories(sources))(url, sources.given[0]);
}

function cloneOf(...remotes) {
  const repository = repositoryWith({ "a.yaml": "a: 1\n" });
  for (const [index, url] of remotes.entries()) repository.git("remote", "add", `r${index}`, url);
  return repository;
}

test.each([
  ["https://git.example.com/team/deploy", true],
  ["HTTPS://Git.Example.com/Team/Deploy.git/", true],
  ["https://user:p@ss@git.example.com:8443/team/deploy.git", true],
  ["ssh://git@git.example.com:2222/team/deploy.git", true],
  ["git@git.example.com:team/deploy.git", true],
  ["git.example.com:/team/deploy", true],
  ["https://git.example.com/upstream/renamed", true],
  ["https://git.example.com/other/deploy", undefined],
  ["https://mirror.example.com/team/deploy", undefined],
  ["https://git.example.com/team/deploy-more", false],
  ["https://git.example.com/team", false],
  ["file:///srv/charts", false],
  ["", false],
])("%s is this repository: %s", async (url, expected) => {
  expect(await isOwn(url, cloneOf(ORIGIN, "git@git.example.com:upstream/renamed.git").root)).toBe(expected);
});

test("with no git, no remote or only a folder for one, the URL does not tell", async () => {
  for (const root of [folderWith({ "a.yaml": "a: 1\n" }), cloneOf().root, cloneOf("/srv/copy").root])
    expect(await isOwn(ORIGIN, root)).toBeUndefined();
  expect(await isOwn("file:///srv/copy", cloneOf("/srv/copy/.git").root)).toBe(true);
  expect(await isOwn("file:///srv/other", cloneOf("/srv/copy").root)).toBe(false);
});

test("a remote counts as it is written and as insteadOf rewrites it", async () => {
  const { root, git } = cloneOf("work:deploy", "https://git.example.com/team/second");
  git("config", "url.https://git.example.com/team/.insteadOf", "work:");
  git("config", "url.https://mirror.example.com/.insteadOf", "https://git.example.com/team/s");
  expect([await isOwn(ORIGIN, root), await isOwn("git@git.example.com:team/second", root)]).toEqual([true, true]);
});

test("a linked work tree has the remotes of its repository", async () => {
  const linked = join(folderWith({}), "linked");
  cloneOf(ORIGIN).git("worktree", "add", "-q", linked);
  expect(await isOwn(ORIGIN, linked)).toBe(true);
});

test("so has the copy of an earlier commit, which is at that commit", async () => {
  const { root, git } = cloneOf(ORIGIN);
  const earlier = git("rev-parse", "HEAD");
  git("commit", "-qm", "second", "--allow-empty", "--no-gpg-sign");
  const found = [];
  const load = async ([path]) => {
    found.push(await isOwn(ORIGIN, path), await askGit(join(path, ".."), "rev-parse", "HEAD"));
    return [];
  };
  await readBase("HEAD~", await readTexts([root]), load, true);
  expect(found).toEqual([true, earlier]);
});
