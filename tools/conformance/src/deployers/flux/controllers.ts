// Follows a repository from its bootstrapped Kustomization, with `flux build kustomization` and a real API server.
//
// Where the command and kustomize-controller differ, the controller is right, and this follows its source:
// - The command drops an ignored resource from a kustomization, and the controller fails to find it. So the command is
//   given only the source's artifact, and is told to ignore nothing.
// - The command applies nothing. Here the server is asked about every object but those that are marked to be left alone,
//   and one with no namespace is refused.
// - The command masks a Secret that SOPS has encrypted, and the controller refuses it unless it may decrypt.
// - The command is strict by a flag, and the controller by a feature gate.
// - The command makes every label a text, and reads a Secret's stringData again without its quotes. The controller does
//   neither, and cannot be asked. So the generator puts no bare variable there, and has a Secret's numbers in `data`.
//
// A ConfigMap or a Secret that Flux needs is always in the repository: of any other, only the cluster could tell.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toYaml } from "@kubekinds/yaml";
import { glob } from "tinyglobby";
import type { Cluster } from "../../cluster/cluster.js";
import { createPath } from "../../cluster/routes.js";
import { type JsonObject, serialize, textAt, valueAt, withValue } from "../../json.js";
import { UsageError } from "../../usage-error.js";
import type { Deployed } from "../comparison.js";
import { findDeployer } from "../programs.js";
import { output, Refusal, unpackArtifact } from "./artifact.js";
import { STRICT } from "./generate.js";
import { install, objectsIn, type Surroundings } from "./helm-controller.js";

/** Flux's commands read these from the server. */
const STORED = ["ConfigMap", "Secret", "Kustomization", "HelmRelease"];

const SKIPPED = /"kustomize\.toolkit\.fluxcd\.io\/(?:ssa":"Ignore|reconcile":"disabled)"/;

const isDeclaration = ({ kind }: JsonObject): boolean => kind === "Kustomization" || kind === "HelmRelease";

async function build(
  kustomization: JsonObject,
  { artifact, scratch, env, applied }: Surroundings,
): Promise<JsonObject[]> {
  const [name, namespace] = [textAt(kustomization, "metadata", "name"), textAt(kustomization, "metadata", "namespace")];
  const [path, file] = [join(artifact, textAt(kustomization, "spec", "path")), join(scratch, "kustomization.yaml")];
  writeFileSync(file, toYaml(kustomization));
  if (!existsSync(path)) throw new Refusal(`the source has no ${textAt(kustomization, "spec", "path")}`);
  const flags = [
    ...[`--namespace=${namespace}`, `--path=${path}`, `--kustomization-file=${file}`, "--ignore-paths=!*"],
    `--dry-run=${!valueAt(kustomization, ["spec", "postBuild", "substituteFrom"])}`,
    `--strict-substitute=${applied.some((object) => object.kind === "Deployment" && serialize(object).includes(STRICT))}`,
  ];
  const text = await output(findDeployer("flux"), ["build", "kustomization", name, ...flags], env);
  if (text.includes("**SOPS**") && !valueAt(kustomization, ["spec", "decryption"]))
    throw new Refusal("a Secret is encrypted");
  return objectsIn(text);
}

/** Gives the object as it was sent. `stored` gets the path of one that was really stored. */
async function apply(cluster: Cluster, built: JsonObject, namespace: string, stored: Set<string>): Promise<JsonObject> {
  const route = await cluster.route(textAt(built, "apiVersion"), textAt(built, "kind"));
  const title = `${built.kind} ${textAt(built, "metadata", "name")}`;
  if (!route) throw new Refusal(`${title}: the server has no such kind`);
  const lacksNamespace = route.namespaced && !textAt(built, "metadata", "namespace");
  if (lacksNamespace && !namespace) throw new Refusal(`${title} has no namespace`);
  const object = lacksNamespace ? withValue(built, ["metadata", "namespace"], namespace) : built;
  const path = `${createPath(route, object)}/${encodeURIComponent(textAt(object, "metadata", "name"))}`;
  const isStored = STORED.includes(route.kind);
  const url = `${path}?fieldManager=flux&force=true${isStored ? "" : "&dryRun=All"}`;
  const { status, body } = await cluster.connection.send("PATCH", url, object, "application/apply-patch+yaml");
  if (status >= 300) throw new Refusal(`${title}: ${textAt(body, "message")}`);
  if (isStored) stored.add(path);
  return object;
}

export async function reconcile(cluster: Cluster, repository: string): Promise<Deployed> {
  const [sync] = await glob("**/gotk-sync.yaml", { cwd: repository, absolute: true });
  if (!sync) throw new UsageError(`${repository} has no gotk-sync.yaml, which flux bootstrap writes.`);
  const bootstrap = objectsIn(readFileSync(sync, "utf8"));
  const scratch = mkdtempSync(join(tmpdir(), "kubekinds-flux-"));
  const [applied, stored]: [JsonObject[], Set<string>] = [[], new Set()];
  const surroundings = {
    artifact: join(scratch, "artifact"),
    scratch,
    applied,
    env: { HOME: scratch, KUBECONFIG: cluster.kubeconfig },
  };
  const queue = bootstrap.filter(isDeclaration);
  try {
    await unpackArtifact(
      repository,
      textAt(
        bootstrap.find(({ kind }) => kind === "GitRepository"),
        "spec",
        "ignore",
      ),
      surroundings.artifact,
    );
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { objects, namespace } =
        next.kind === "HelmRelease"
          ? await install(next, surroundings)
          : { objects: await build(next, surroundings), namespace: "" };
      for (const object of objects.filter((each) => !SKIPPED.test(serialize(each.metadata))))
        applied.push(await apply(cluster, object, namespace, stored));
      queue.push(
        ...objects.filter((object) => isDeclaration(object) && textAt(object, "metadata", "name") !== "flux-system"),
      );
      // The controllers try again until what they read is there, which comes to the same as going last.
      const readsOthers = (object: JsonObject): number => Number(/"(?:substitute|values)From"/.test(serialize(object)));
      queue.sort((a, b) => readsOthers(a) - readsOthers(b));
    }
    return { objects: applied };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  } finally {
    await Promise.all([...stored].map((path) => cluster.connection.send("DELETE", path)));
    rmSync(scratch, { recursive: true });
  }
}
