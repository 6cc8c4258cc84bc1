// Has Argo CD's application controller sync an object and then a change to it, and compares its verdicts with ours.
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "../../explore/random.js";
import { type JsonObject, listAt, serialize, textAt, valueAt } from "../../json.js";
import { API_VERSION, type ArgoCd, pathOf, SERVER_NAMESPACE, startArgoCd } from "../argocd/servers.js";
import { render } from "../our-side.js";
import { git } from "../programs.js";
import { type Change, generateChange } from "./changes.js";

const STATES = ["before", "after"] as const;

function applicationOf(
  { syncOptions, hasNamespace }: Change,
  name: string,
  repoURL: string,
  state: string,
): JsonObject {
  const destination = { server: "https://kubernetes.default.svc", ...(hasNamespace && { namespace: name }) };
  const source = { repoURL, path: name, targetRevision: state };
  const spec = { project: "default", source, destination, syncPolicy: { syncOptions } };
  return { apiVersion: API_VERSION, kind: "Application", metadata: { name }, spec };
}

/** Why the sync failed, if it did. */
async function sync(argo: ArgoCd, application: JsonObject, syncOptions: string[]): Promise<string | undefined> {
  const { connection } = argo.cluster;
  const [name, revision] = [
    textAt(application, "metadata", "name"),
    textAt(application, "spec", "source", "targetRevision"),
  ];
  const path = `${pathOf("applications", SERVER_NAMESPACE)}/${name}`;
  const operation = { sync: { revision, syncOptions } };
  const body = { ...application, operation };
  await connection.send("PATCH", `${path}?fieldManager=test&force=true`, body, "application/apply-patch+yaml");
  const state = await argo.until(`end of the sync of ${name}`, async () => {
    const found = valueAt((await connection.send("GET", path)).body, ["status", "operationState"]);
    return textAt(found, "finishedAt") && textAt(found, "operation", "sync", "revision") === revision
      ? found
      : undefined;
  });
  if (textAt(state, "phase") !== "Succeeded") return textAt(state, "message");
  // A deleted hook waits for a garbage collector, which this cluster lacks, and the next sync would fail on it.
  const maps = `/api/v1/namespaces/${name}/configmaps`;
  for (const map of listAt((await connection.send("GET", maps)).body, "items")) {
    if (!textAt(map, "metadata", "deletionTimestamp")) continue;
    const released = { metadata: { finalizers: null } };
    await connection.send(
      "PATCH",
      `${maps}/${textAt(map, "metadata", "name")}`,
      released,
      "application/merge-patch+json",
    );
  }
  return undefined;
}

/** Whether we agreed on every change. */
export async function compareSyncs(seed: string, count: number): Promise<boolean> {
  const changes = Array.from({ length: count }, (_, index) => generateChange(new Random(`${seed} ${index}`)));
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "kubekinds-syncs-")));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const source = join(scratch, "source");
  const applications = (state: string): JsonObject[] =>
    changes.map((change, index) => applicationOf(change, `change-${index}`, `file://${source}`, state));
  for (const [step, state] of STATES.entries()) {
    for (const [index, { objects }] of changes.entries()) {
      mkdirSync(join(scratch, state, `change-${index}`), { recursive: true });
      writeFileSync(join(scratch, state, `change-${index}`, "object.json"), serialize(objects[step]));
    }
    cpSync(join(scratch, state), source, { recursive: true });
    for (const args of [
      ["init", "--quiet"],
      ["add", "--all"],
      ["commit", "--quiet", "-m", state],
      ["tag", state],
    ])
      await git(source, ...args);
    writeFileSync(
      join(scratch, state, "applications.yaml"),
      applications(state)
        .map((each) => serialize(each))
        .join("\n---\n"),
    );
  }
  const ours = [await render(scratch, ["before"]), await render(scratch, ["--previous", "before", "after"])];
  for (const { crash, unchecked } of ours)
    if (crash || unchecked.length > 0) throw new Error(crash ?? unchecked.join("\n"));

  const argo = await startArgoCd();
  argo.startApplicationController();
  const compare = async ({ title, syncOptions }: Change, index: number): Promise<"passed" | "refused" | "differs"> => {
    await argo.cluster.connection.send("POST", "/api/v1/namespaces", { metadata: { name: `change-${index}` } });
    for (const [step, state] of STATES.entries()) {
      const real = await sync(argo, applications(state)[index] as JsonObject, syncOptions);
      const own = ours[step]?.errors.find((error) => error.includes(`${state}/change-${index}/`));
      if (!real !== !own) {
        console.log(
          `${index}, ${state}: ${title}\n    Argo CD: ${real?.slice(-300) ?? "passes"}\n    ours: ${own ?? "passes"}`,
        );
        return "differs";
      }
      if (real) return "refused";
    }
    return "passed";
  };
  const outcomes: string[] = [];
  try {
    // The controller works on ten at a time, and the wait for each is limited.
    for (let start = 0; start < count; start += 20)
      outcomes.push(
        ...(await Promise.all(changes.slice(start, start + 20).map((each, at) => compare(each, start + at)))),
      );
  } finally {
    await argo.stop();
  }
  const [passed, refused] = ["passed", "refused"].map(
    (outcome) => outcomes.filter((each) => each === outcome).length,
  ) as [number, number];
  console.log(`syncs, seed ${seed}: ${passed + refused} of ${count} agree; ${refused} of those are refused`);
  return passed + refused === count;
}
