// Times `kubekinds validate` beside kubeconform, which reads our own JSON Schemas from disk.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type Figure, mediansInTurns, speedFigure } from "./figure.js";
import { COMMAND, manifests, timeRun, writeEach } from "./processes.js";
import { customResources, repositoryDocuments, spread } from "./repository-documents.js";

const BUILT_IN_GROUP = /^(?:\w+|(?:networking|rbac\.authorization|storage|admissionregistration)\.k8s\.io)$/;
const SCHEMAS = "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";

/** The median milliseconds of each. */
type Times = Record<"ours" | "peer", number>;

function figure(measure: string, { ours, peer }: Times, goal: number): Figure {
  return { ...speedFigure(measure, "ms", ours, peer, goal), peer: `kubeconform: ${peer.toFixed(1)} ms` };
}

/** `repositories` are folders of real manifests and CRDs. With none, there are no figures for those. */
export function kubeconformFigures(cwd: string, kubeconform: string, repositories: string[]): Figure[] {
  function generateSchemas(out: string, input: string): void {
    execFileSync(process.execPath, [COMMAND, "generate", "--target", "json-schema", "--out", out, input], { cwd });
  }

  function time(path: string, rounds: number, schemas = "shipped", flags: string[] = []): Times {
    // With no other variables, because some slow Node's start, such as NODE_EXTRA_CA_CERTS.
    const options = { cwd, env: { KUBEKINDS_CACHE: join(cwd, "cache") } };
    const location = `${schemas}/${SCHEMAS}`;
    const runs = {
      ours: () => timeRun([process.execPath, COMMAND, "validate", ...flags, path], /\d+ valid/, options),
      peer: () => timeRun([kubeconform, "-summary", "-schema-location", location, path], /Valid: [1-9]/, options),
    };
    // The first round fills the caches.
    return mediansInTurns(runs, (run) => run().milliseconds, { rounds, warmUps: 1 });
  }

  generateSchemas("shipped", "--shipped");
  const many = manifests(10_000);
  const deployment = many.filter((text) => text.includes("kind: Deployment")).slice(0, 1);
  const one = time(join(writeEach(cwd, "one", deployment), "0.yaml"), 21);
  const own = [
    {
      ...figure("One Deployment", one, 0.4),
      ours: `${one.ours.toFixed(1)} ms (${(one.ours / one.peer).toFixed(1)} times as long)`,
      goal: "at most 2.5 times as long",
    },
    figure("10,000 manifests", time(writeEach(cwd, "many", [many.join("---\n")]), 5), 3),
  ];
  if (repositories.length === 0) return own;

  const documents = repositories.flatMap(repositoryDocuments);
  const builtIn = documents.filter(({ group }) => BUILT_IN_GROUP.test(group)).map(({ text }) => text);
  const { crds, objects } = customResources(documents, 30);
  generateSchemas("generated", writeEach(cwd, "crds", crds));
  const custom = time(writeEach(cwd, "custom", objects), 11, "generated", ["--crd", "crds"]);
  return [
    ...own,
    figure("300 real manifests", time(writeEach(cwd, "real", spread(builtIn, 300)), 11), 1.5),
    { ...figure(`${objects.length} custom resources of 30 kinds, second run`, custom, 1), goal: "faster" },
  ];
}
