// Times `kubekinds validate` beside kubeconform, which reads our own JSON Schemas from disk.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND, manifests } from "./command-line.js";
import { type Figure, median, speedFigure } from "./figure.js";
import { customResources, repositoryDocuments, spread } from "./repository-documents.js";

const BUILT_IN_GROUP = /^(?:\w+|(?:networking|rbac\.authorization|storage|admissionregistration)\.k8s\.io)$/;
const SCHEMAS = "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";

class Comparison {
  readonly folder: string = mkdtempSync(join(tmpdir(), "kubekinds-bench-"));

  constructor(private readonly kubeconform: string) {}

  /** A file for each text. */
  write(name: string, texts: readonly string[]): string {
    mkdirSync(join(this.folder, name));
    for (const [index, text] of texts.entries()) writeFileSync(join(this.folder, name, `${index}.yaml`), text);
    return name;
  }

  generateSchemas(out: string, input: string): void {
    const args = [COMMAND, "generate", "--target", "json-schema", "--out", out, input];
    execFileSync(process.execPath, args, { cwd: this.folder });
  }

  /** The median milliseconds of each. They take turns, after a round that fills the caches. */
  time(path: string, rounds: number, schemas = "shipped", flags: string[] = []): [ours: number, peer: number] {
    const round = (): [number, number] => [
      this.#run(process.execPath, [COMMAND, "validate", ...flags, path], /\d+ valid/),
      this.#run(this.kubeconform, ["-summary", "-schema-location", `${schemas}/${SCHEMAS}`, path], /Valid: [1-9]/),
    ];
    round();
    const times = Array.from({ length: rounds }, round);
    return [median(times.map(([ours]) => ours)), median(times.map(([, peer]) => peer))];
  }

  #run(program: string, args: string[], summary: RegExp): number {
    // With no other variables, because some slow Node's start, such as NODE_EXTRA_CA_CERTS.
    const env = { KUBEKINDS_CACHE: join(this.folder, "cache") };
    const start = performance.now();
    const { stdout, stderr, error } = spawnSync(program, args, { cwd: this.folder, env, maxBuffer: 2 ** 28 });
    const milliseconds = performance.now() - start;
    if (error || !summary.test(String(stdout))) throw new Error(`${program} gave no summary: ${error ?? stderr}`);
    return milliseconds;
  }
}

function figure(measure: string, [ours, peer]: [number, number], goal: number): Figure {
  return { ...speedFigure(measure, "ms", ours, peer, goal), peer: `kubeconform: ${peer.toFixed(1)} ms` };
}

function ownFigures(comparison: Comparison): Figure[] {
  const many = manifests(10_000);
  const deployment = many.filter((text) => text.includes("kind: Deployment")).slice(0, 1);
  const [ours, peer] = comparison.time(join(comparison.write("one", deployment), "0.yaml"), 21);
  return [
    {
      ...figure("One Deployment", [ours, peer], 0.4),
      ours: `${ours.toFixed(1)} ms (${(ours / peer).toFixed(1)} times as long)`,
      goal: "at most 2.5 times as long",
    },
    figure("10,000 manifests", comparison.time(comparison.write("many", [many.join("---\n")]), 5), 3),
  ];
}

function realFigures(comparison: Comparison, repositories: string[]): Figure[] {
  const documents = repositories.flatMap(repositoryDocuments);
  const builtIn = documents.filter(({ group }) => BUILT_IN_GROUP.test(group)).map(({ text }) => text);
  const { crds, objects } = customResources(documents, 30);
  comparison.generateSchemas("generated", comparison.write("crds", crds));
  const custom = comparison.time(comparison.write("custom", objects), 11, "generated", ["--crd", "crds"]);
  return [
    figure("300 real manifests", comparison.time(comparison.write("real", spread(builtIn, 300)), 11), 1.5),
    { ...figure(`${objects.length} custom resources of 30 kinds, second run`, custom, 1), goal: "faster" },
  ];
}

/** `repositories` are folders of real manifests and CRDs. With none, there are no figures for those. */
export function kubeconformFigures(kubeconform: string, repositories: string[]): Figure[] {
  const comparison = new Comparison(kubeconform);
  try {
    comparison.generateSchemas("shipped", "--shipped");
    return [...ownFigures(comparison), ...(repositories.length > 0 ? realFigures(comparison, repositories) : [])];
  } finally {
    rmSync(comparison.folder, { recursive: true, force: true });
  }
}
