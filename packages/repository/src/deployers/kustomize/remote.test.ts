import { expect, test } from "vitest";
import { remoteBaseOf, remoteOf } from "./remote.js";

test.each([
  ["https://git.example/team/app//a/b?ref=v1", "https://git.example/team/app", "a/b", "v1"],
  ["https://git.example/team/app/a/b?version=v1&timeout=9", "https://git.example/team/app", "a/b", "v1"],
  ["https://git.example/team/app?version=v1&ref=a/b", "https://git.example/team/app", "./", "a/b"],
  ["https://git.example/group/team/app.git/a", "https://git.example/group/team/app.git", "a", undefined],
  ["https://git.example/group/team/_git/app/a", "https://git.example/group/team/_git/app", "a", undefined],
  ["git::HTTPS://git.example:8443/team/app.git//a", "https://git.example:8443/team/app.git", "a", undefined],
  ["ssh://git@git.example:22/team/app//a", "ssh://git@git.example:22/team/app", "a", undefined],
  ["git@git.example:team/app.git/a?ref=v1", "git@git.example:team/app.git", "a", "v1"],
  ["github.com/team/app/a?ref=v1", "https://github.com/team/app", "a", "v1"],
  ["GitHub.com:team/app", "https://github.com/team/app", "./", undefined],
  ["ssh://git@github.com/team/app//a", "git@github.com:team/app", "a", undefined],
  ["file:///srv/team/app", "file:///srv/team/app", "./", undefined],
  ["file:///srv/app//a/../b", "file:///srv/app", "b", undefined],
])("the base %s", (name, url, folder, revision) => {
  expect(remoteBaseOf(name)).toEqual({ url, folder, revision });
});

test.each(["base", "git.example/team/app", "gh:team/app", "https://git.example/app", "github.com/team/app//../a"])(
  "%s is no base",
  (name) => expect(remoteBaseOf(name)).toBeUndefined(),
);

test.each([
  ["https://files.example/team/app/all.yaml?token=a", true, ["file"]],
  ["https://git.example/team/app/releases/download/v1/install", true, ["file"]],
  ["https://git.example/team/app/a?ref=v1", true, ["base"]],
  ["https://git.example/team/app/a", true, ["base", "file"]],
  ["https://git.example/team/app//a", false, ["file"]],
  ["github.com/team/app/a.yaml", false, []],
])("what %s may be", (name, mayBeFolder, forms) => {
  expect(Object.keys(remoteOf(name, mayBeFolder) ?? {})).toEqual(forms);
});
