// Times the real `kubekinds validate`, process start included, on copies of the example manifests.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Figure } from "./figure.js";
import { COMMAND, manifests, type Run, timeRun, writeEach } from "./processes.js";

const VALIDATE = [COMMAND, "validate"];
/** js-yaml and kubernetes-models in a short script, which checks only shape and gives no positions. */
const PEER = join(import.meta.dirname, "../peer/validate.js");
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The run of median time. */
function measure(args: string[], expected: string, times: number): Run {
  const command = [process.execPath, "--import", REPORT_MEMORY, ...args];
  const runs = Array.from({ length: times }, () => timeRun(command, new RegExp(expected)));
  return runs.sort((a, b) => a.milliseconds - b.milliseconds)[times >> 1] as Run;
}

function compare(path: string, amount: number, times: number): [ours: Run, peer: Run] {
  return [measure([...VALIDATE, path], `${amount} valid`, times), measure([PEER, path], `${amount} valid`, times)];
}

const megabytesOf = ({ stderr }: Run): number => (Number(stderr) * 1024) / 1e6;

function describe(run: Run): string {
  return `${(run.milliseconds / 1000).toFixed(2)} s, ${megabytesOf(run).toFixed(0)} MB`;
}

function bulkFigure(label: string, [ours, peer]: [Run, Run]): Figure {
  const met = ours.milliseconds < 3000 && megabytesOf(ours) < 300;
  return { measure: label, ours: describe(ours), peer: describe(peer), goal: "under 3 s and 300 MB", met };
}

/** Takes about a minute. The workspace must have been built. */
export function commandLineFigures(folder: string): Figure[] {
  const write = (name: string, documents: string[]): string => {
    writeFileSync(join(folder, name), documents.join("---\n"));
    return join(folder, name);
  };
  const many = manifests(10_000);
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
    bulkFigure("10,000 manifests, a file each", compare(join(folder, writeEach(folder, "files", many)), 10_000, 3)),
    {
      measure: "100,000 manifests in one file",
      ours: `${describe(tenfold[0])} (${growth(0).toFixed(1)} times as long)`,
      peer: `${describe(tenfold[1])} (${growth(1).toFixed(1)} times as long)`,
      goal: "at most 12 times as long",
      met: growth(0) <= 12,
    },
  ];
}
