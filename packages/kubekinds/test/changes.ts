import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderWith, validateJson } from "./run-cli.js";

/** The fields of all the issues that `validate` reports. */
export async function fieldsOf(args, files) {
  const { resources } = await validateJson(args, files);
  return resources.flatMap(({ issues }) => issues.map(({ field }) => field));
}

/** A git repository with these files in its one commit. */
export function repositoryWith(files) {
  const root = folderWith(files);
  const git = (...args) =>
    execFileSync("git", ["-C", root, "-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      encoding: "utf8",
    });
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "first", "--no-gpg-sign");
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  return { root, git, write, check: (path = "", ...flags) => fieldsOf(["--base", "HEAD", ...flags, join(root, path)]) };
}
