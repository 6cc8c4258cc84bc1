import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Repository } from "../deployers/comparison.js";
import { AGREEMENTS, agrees, DISAGREEMENTS, type Judgement, judge } from "../deployers/judge.js";
import { COMPARISONS } from "../deployers/list.js";
import { render } from "../deployers/our-side.js";
import { git } from "../deployers/programs.js";
import { Random } from "../explore/random.js";
import { UsageError } from "../usage-error.js";

export interface DeployersOptions {
  seed: string;
  count: number;
  /** Compare only this repository of the seed. */
  index: number | undefined;
  /** Compare this folder, in place of generated ones. */
  folder: string | undefined;
  /** What `kubekinds render` is given in that folder. */
  args: string[];
  /** Where repositories that disagree are kept. */
  keep: string | undefined;
  show: number;
  verbose: boolean | undefined;
}

const DETAILS_SHOWN = 8;

async function write(folder: string, { files, remote }: Repository): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  await git(folder, "init", "--quiet", "--initial-branch=main", "--template=");
  if (remote) await git(folder, "remote", "add", "origin", remote);
  await git(folder, "add", "--all");
  await git(folder, "commit", "--quiet", "--allow-empty", "--message=Deploy");
}

function print(title: string, { outcome, details }: Judgement, limit: number): void {
  console.log(`${title}: ${outcome}`);
  for (const line of details.slice(0, limit))
    console.log(`    ${line.slice(0, 800).trim().replaceAll("\n", "\n      ")}`);
  if (details.length > limit) console.log(`    and ${details.length - limit} more`);
}

/** Whether we agreed with the real program on every repository. */
export async function deployers(name: string, options: DeployersOptions): Promise<boolean> {
  const comparison = await COMPARISONS[name]?.();
  if (!comparison) throw new UsageError(`The comparisons are ${Object.keys(COMPARISONS).join(", ")}.`);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "kubekinds-deployers-")));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const real = await comparison.start();
  const compare = async (folder: string, given: readonly string[] = [], repository?: Repository) => {
    const args = given.length > 0 ? given : ["."];
    const ours = render(folder, [...(real.flags ?? []), ...args], comparison.helmFolder?.());
    const [deployed, rendered] = await Promise.all([real.deploy(folder, repository, args), ours]);
    const objects = "objects" in deployed ? deployed.objects.length : 0;
    return { ...judge(deployed, rendered, comparison.compared), objects };
  };

  try {
    if (options.folder !== undefined) {
      const judgement = await compare(resolve(options.folder), options.args);
      print(`${options.folder} (${judgement.objects} objects)`, judgement, Infinity);
      return agrees(judgement);
    }
    const judgements: Awaited<ReturnType<typeof compare>>[] = [];
    let shown = 0;
    for (const index of options.index === undefined ? Array(options.count).keys() : [options.index]) {
      const repository = comparison.generate(new Random(`${options.seed} ${index}`));
      const folder = join(scratch, String(index), "repository");
      await write(folder, repository);
      const judgement = await compare(folder, repository.args, repository);
      judgements.push(judgement);
      const isAlone = options.index !== undefined;
      const title = `--seed ${options.seed} --index ${index}${repository.mistake ? ` (${repository.mistake})` : ""}`;
      // What it refuses and we pass is never cut off.
      const isShown = !agrees(judgement) && (shown++ < options.show || judgement.outcome === DISAGREEMENTS[0]);
      if (isShown || isAlone || options.verbose) print(title, judgement, isAlone ? Infinity : DETAILS_SHOWN);
      if (options.keep !== undefined && (isAlone || !agrees(judgement))) {
        const kept = join(options.keep, `${name}-${options.seed}-${index}`);
        rmSync(kept, { recursive: true, force: true });
        cpSync(folder, kept, { recursive: true });
        console.log(`    kept in ${kept}, for: kubekinds render ${repository.args?.join(" ") ?? "."}`);
      }
      rmSync(dirname(folder), { recursive: true });
    }
    const objects = judgements.reduce((sum, judgement) => sum + judgement.objects, 0);
    const agreed = judgements.filter(agrees).length;
    console.log(`${name}, seed ${options.seed}: ${agreed} of ${judgements.length} agree, on ${objects} real objects`);
    for (const outcome of [...AGREEMENTS, ...DISAGREEMENTS])
      console.log(`${String(judgements.filter((one) => one.outcome === outcome).length).padStart(7)}  ${outcome}`);
    return agreed === judgements.length;
  } finally {
    await real.stop?.();
  }
}
