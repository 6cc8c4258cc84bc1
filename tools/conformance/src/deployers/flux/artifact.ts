// What source-controller would hand on of a git repository. Flux's own command applies the rules, and this gathers them.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { glob } from "tinyglobby";
import { findDeployer, run } from "../programs.js";

const OF_GIT = [".git/", ".gitignore", ".gitmodules", ".gitattributes"];
/** Left out only where there is no rule at all. */
const BY_DEFAULT = `*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml .gitlab-ci.yml
  appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`;

/** The program's verdict on a repository. */
export class Refusal extends Error {}

export async function output(program: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { status, stdout, stderr } = await run(program, args, { env: { PATH: process.env.PATH, ...env } });
  if (status !== 0) throw new Refusal(stderr.trim());
  return stdout;
}

const rulesIn = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim() && !line.startsWith("#"));

/** The command takes rules only for the top, so those of a folder are made to start there. */
function fromTop(rule: string, folder: string): string {
  return rule.replace(
    /^(!?)(.*)/,
    (_, not, rest) => `${not}/${folder}/${/\/./.test(rest) ? rest.replace(/^\//, "") : `**/${rest}`}`,
  );
}

/** Unpacks it into `target`. `ignore` is that of the GitRepository. */
export async function unpackArtifact(repository: string, ignore: string, target: string): Promise<void> {
  const files = await glob("**/.sourceignore", { cwd: repository, dot: true });
  const written = files
    .sort((a, b) => a.length - b.length)
    .flatMap((file) => {
      const rules = rulesIn(readFileSync(join(repository, file), "utf8"));
      return dirname(file) === "." ? rules : rules.map((rule) => fromTop(rule, dirname(file)));
    })
    .concat(rulesIn(ignore));
  // Left in, they would make `flux build` pass over files that the controller would miss.
  const rules = [...OF_GIT, ...(written.length > 0 ? written : BY_DEFAULT.split(/\s+/)), ".sourceignore"];
  const [archive, flags] = [`${target}.tgz`, rules.map((rule) => `--ignore-paths=${rule}`)];
  await output(findDeployer("flux"), ["build", "artifact", `--path=${repository}`, `--output=${archive}`, ...flags]);
  mkdirSync(target);
  await output("tar", ["-xzf", archive, "-C", target]);
}
