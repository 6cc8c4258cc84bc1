// Local git repositories that stand in for those on GitHub, through git's own setting for mirrors.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export function localGitHub(onDone) {
  const root = mkdtempSync(join(tmpdir(), "kubekinds-github-"));
  onDone(() => rmSync(root, { recursive: true, force: true }));
  const config = join(root, "gitconfig");
  writeFileSync(
    config,
    `[url "${pathToFileURL(root)}/"]\ninsteadOf = https://github.com/\n[protocol]\nallow = never\n[protocol "file"]\nallow = always\n` +
      "[user]\nname = kubekinds\nemail = tests@kubekinds.example\n",
  );
  const env = { GIT_CONFIG_GLOBAL: config, GIT_CONFIG_NOSYSTEM: "1" };

  /** Commits these files to a repository such as `cert-manager/cert-manager`, and tags them. Returns the commit. */
  function release(name, tag, files, { canFilter = true } = {}) {
    const folder = join(root, name);
    const git = (...args) =>
      execFileSync("git", args, { cwd: folder, env: { PATH: process.env.PATH, ...env }, encoding: "utf8" });
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
    }
    git("-c", "init.defaultBranch=main", "init", "--quiet");
    git("config", "uploadpack.allowFilter", String(canFilter));
    git("add", ".");
    git("commit", "--quiet", "--message", tag);
    git("tag", "--force", "--annotate", "--message", tag, tag);
    return git("rev-parse", "HEAD").trim();
  }
  return { root, env, release };
}
