// Installs a repository's chart on a real API server, and gives what helm says that it sent.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import type { Cluster } from "../../cluster/cluster.js";
import { createPath } from "../../cluster/routes.js";
import { isObject, type JsonObject, textAt, valueAt, withValue } from "../../json.js";
import type { Deployed } from "../comparison.js";
import { type Finished, run } from "../programs.js";
import type { ChartRepository } from "./generate.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

interface Sent {
  manifest?: string;
  hooks?: { manifest: string; events: string[] }[];
}

export class Installer {
  constructor(
    private readonly helm: string,
    private readonly cluster: Cluster,
    private readonly racesWithCrds: boolean,
  ) {}

  async deploy(folder: string, repository: ChartRepository): Promise<Deployed> {
    const { id, name, versions, values, tested, context } = repository;
    // Helm writes the dependencies that it builds into the chart.
    const copy = mkdtempSync(join(tmpdir(), "kubekinds-helm-"));
    const env = { HOME: copy, KUBECONFIG: this.cluster.kubeconfig };
    const helm = (...args: string[]): Promise<Finished> =>
      run(this.helm, [...args, `--namespace=${id}`], { cwd: copy, env });
    // Helm 4 does not wait for the CRDs of crds/ to be served, so what it renders next would be a matter of chance.
    const serveCrds = async (chart: string, file: string): Promise<void> => {
      if (!this.racesWithCrds || !repository.hasCrds) return;
      const { stdout } = await helm("template", name, chart, `--values=${file}`, "--include-crds");
      const crds = loadYaml(stdout.split(/^# Source: .*\/templates\//m)[0] ?? "");
      // Each alias of a subchart brings its CRDs again.
      const lacking = new Map(crds.map((crd) => [textAt(crd, "metadata", "name"), crd]));
      for (const crd of await this.#crdsOf(id)) lacking.delete(textAt(crd, "metadata", "name"));
      await this.cluster.installCrds([...lacking.values()]);
    };
    // Helm then applies each CRD over the one that is there, which another manager has stored.
    const forced = this.racesWithCrds && repository.hasCrds ? ["--force-conflicts"] : [];
    try {
      cpSync(folder, copy, { recursive: true });
      writeFileSync(join(copy, "given.yaml"), toYaml(values ?? {}));
      for (const object of [{ apiVersion: "v1", kind: "Namespace", metadata: { name: id } }, ...context])
        await this.#create(object);
      let sent: Sent = {};
      for (const [index, chart] of versions.entries()) {
        const lists = ["Chart.yaml", "requirements.yaml"].map((list) => repository.files[`${chart}/${list}`]);
        const built = lists.join().includes("file://") ? await helm("dependency", "build", chart) : undefined;
        if (built?.status) return { refusal: built.stderr };
        if (index === 0) await serveCrds(chart, "given.yaml");
        const verb = index === 0 ? ["install", ...forced] : ["upgrade"];
        const { status, stdout, stderr } = await helm(...verb, name, chart, "--values=given.yaml", "--output=json");
        if (status !== 0) return { refusal: stderr };
        sent = JSON.parse(stdout);
      }
      const objects = [...(await this.#objectsOf(sent, id)), ...(await this.#crdsOf(id))];
      for (const file of tested) {
        await helm("uninstall", name, "--no-hooks");
        await this.#untilRemoved(id);
        await serveCrds(versions[0] as string, file);
        const { status, stderr } = await helm("install", ...forced, name, ...versions, `--values=${file}`);
        if (status !== 0) return { refusal: stderr };
      }
      return { objects };
    } finally {
      rmSync(copy, { recursive: true });
      await this.#removeCrds(id);
    }
  }

  async #create(object: JsonObject): Promise<void> {
    const route = await this.cluster.route(textAt(object, "apiVersion"), textAt(object, "kind"));
    const answer = route && (await this.cluster.connection.send("POST", createPath(route, object), object));
    if (answer?.status !== 201) throw new Error(`The server does not take ${JSON.stringify([object, answer?.body])}.`);
  }

  async #objectsOf({ manifest = "", hooks = [] }: Sent, namespace: string): Promise<JsonObject[]> {
    const routine = hooks.filter(({ events }) => events.some((event) => /-(?:install|upgrade)$/.test(event)));
    const documents = [manifest, ...routine.map((hook) => `${hook.manifest}\n`)].flatMap((text) => loadYaml(text));
    const objects: JsonObject[] = [];
    const items = documents.flatMap((each) => (textAt(each, "kind") === "List" ? valueAt(each, ["items"]) : each));
    for (const object of items.filter(isObject)) {
      const route = await this.cluster.route(textAt(object, "apiVersion"), textAt(object, "kind"));
      const isPlaced = route?.namespaced && !textAt(object, "metadata", "namespace");
      objects.push(isPlaced ? (withValue(object, ["metadata", "namespace"], namespace) as JsonObject) : object);
    }
    return objects;
  }

  /** Helm's record of a release lacks those from crds/. */
  async #crdsOf(id: string): Promise<JsonObject[]> {
    const items = valueAt((await this.cluster.connection.send("GET", CRDS)).body, ["items"]) as JsonObject[];
    const own = items.filter((crd) => textAt(crd, "spec", "group").startsWith(`${id}.`));
    return own.map((crd) => ({ ...crd, kind: "CustomResourceDefinition" }));
  }

  /** Each would slow down every later install. */
  async #removeCrds(id: string): Promise<void> {
    for (const crd of await this.#crdsOf(id))
      await this.cluster.connection.send("DELETE", `${CRDS}/${textAt(crd, "metadata", "name")}`);
    await this.#untilRemoved(id);
  }

  async #untilRemoved(id: string): Promise<void> {
    while ((await this.#crdsOf(id)).some((crd) => textAt(crd, "metadata", "deletionTimestamp"))) await setTimeout(50);
  }
}
