// Times the real `kubekinds validate`, process start included, on copies of the example manifests.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Figure } from "./figure.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const COMMAND: string = join(ROOT, "packages/kubekinds/bin/kubekinds.js");
const VALIDATE = [COMMAND, "validate"];
/** js-yaml and kubernetes-models in a short script, which checks only shape and gives no positions. */
const PEER = fileURLToPath(new URL("../peer/validate.js", import.meta.url));
const EXAMPLES = join(ROOT, "examples/manifests");
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

interface Run {
  milliseconds: number;
  megabytes: number;
}

/** The built-in kinds among the examples, which the peer has too. */
function exampleDocuments(): string[] {
  return readdirSync(EXAMPLES)
    .flatMap((name) => readFileSync(join(EXAMPLES, name), "utf8").split("---\n"))
    .filter((text) => /^apiVersion: (?:\w+\/|\S+\.k8s\.io\/)?v1$/m.test(text));
}

export function manifests(amount: number): string[] {
  const documents = exampleDocuments();
  return Array.from({ length: amount }, (_, index) =>
    (documents[index % documents.length] ?? "").replace(/^ {2}name: .*/m, `$&-${index}`),
  );
}

function runOnce(args: string[], expected: string): Run {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], { encoding: "utf8" });
  const milliseconds = performance.now() - start;
  if (!stdout.includes(expected)) throw new Error(`${args.join(" ")} did not print "${expected}":\n${stdout}${stderr}`);
  return { milliseconds, megabytes: (Number(stderr) * 1024) / 1e6 };
}

/** The run of median time. */
function measure(args: string[], expected: string, times: number): Run {
  const runs = Array.from({ length: times }, () => runOnce(args, expected));
  return runs.sort((a, b) => a.milliseconds - b.milliseconds)[times >> 1] as Run;
}

function compare(path: string, amount: number, times: number): [ours: Run, peer: Run] {
  return [measure([...VALIDATE, path], `${amount} valid`, times), measure([PEER, path], `${amount} valid`, times)];
}

function describe({ milliseconds, megabytes }: Run): string {
  return `${(milliseconds / 1000).toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
}

function bulkFigure(label: string, [ours, peer]: [Run, Run]): Figure {
  const met = ours.milliseconds < 3000 && ours.megabytes < 300;
  return { measure: label, ours: describe(ours), peer: describe(peer), goal: "under 3 s and 300 MB", met };
}

function figuresIn(folder: string): Figure[] {
  const write = (name: string, documents: string[]): string => {
    writeFileSync(join(folder, name), documents.join("---\n"));
    return join(folder, name);
  };
  const many = manifests(10_000);
  mkdirSync(join(folder, "files"));
  for (const [index, text] of many.entries()) write(`files/${index}.yaml`, [text]);
  const deployment = many.filter((text) => text.includes("kind: Deployment")).slice(0, 1);

  const idle = measure(["-e", "0"], "", 15).milliseconds;
  const [small, smallPeer] = compare(write("small.yaml", deployment), 1, 15);
  const base = compare(write("many.yaml", many), 10_000, 3);
  const tenfold = compare(write("tenfold.yaml", manifests(100_000)), 100_000, 1);
  const growth = (side: 0 | 1): number => tenfold[side].milliseconds / base[side].milliseconds;
  return [
    {
      measure: "One Deployment, over node -e 0",
      ours: `${(small.milliseconds - idle).toFixed(0)} ms`,
      peer: `${(smallPeer.milliseconds - idle).toFixed(0)} ms`,
      goal: "at most 150 ms",
      met: small.milliseconds - idle <= 150,
    },
    bulkFigure("10,000 manifests in one file", base),
    bulkFigure("10,000 manifests, a file each", compare(join(folder, "files"), 10_000, 3)),
    {
      measure: "100,000 manifests in one file",
      ours: `${describe(tenfold[0])} (${growth(0).toFixed(1)} times as long)`,
      peer: `${describe(tenfold[1])} (${growth(1).toFixed(1)} times as long)`,
      goal: "at most 12 times as long",
      met: growth(0) <= 12,
    },
  ];
}

/** Takes about a minute. The workspace must have been built. */
export function benchmarkCommandLine(): Figure[] {
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-bench-"));
  try {
    return figuresIn(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
