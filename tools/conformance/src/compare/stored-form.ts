// Compares `withDefaults` with what the server would store for an accepted create.
import { descendants, differences, type Json, type JsonObject, valueAt, withValue } from "../json.js";
import { fieldEnding } from "./causes.js";
import type { Finding, Judgement } from "./judge.js";
import type { Library } from "./library.js";

/** The server sets these whatever the manifest says. Those of `spec` name the user who made a signing request. */
const IDENTITY =
  /^(status|metadata\.(name|namespace|uid|resourceVersion|generation|creationTimestamp|managedFields|selfLink)|spec\.(username|uid|groups|extra))$/;

/** What the cluster allocates, by kind. It is compared only where the manifest sets it. */
const ALLOCATED: Record<string, RegExp> = {
  Service: /^spec\.(clusterIPs?|ipFamilies|ipFamilyPolicy|healthCheckNodePort|ports\.\d+\.nodePort)(\.\d+)?$/,
  Job: /^(metadata\.labels|spec\.template\.metadata\.labels|spec\.selector\.matchLabels)\.(batch\.kubernetes\.io\/)?(controller-uid|job-name)$/,
  DeviceTaintRule: /^spec\.taint\.timeAdded$/,
  ResourceSlice: /\.taints\.\d+\.timeAdded$/,
};

/** Go writes some unset fields as null, "", 0, false, [] or {} and leaves others out, so neither side keeps any. */
function withoutZeroValues(value: Json | undefined): Json | undefined {
  if (!value || typeof value !== "object") return value || undefined;
  if (Array.isArray(value)) return value.length > 0 ? value.map((item) => withoutZeroValues(item) ?? null) : undefined;
  const entries = Object.entries(value).map(([key, part]) => [key, withoutZeroValues(part)]);
  const kept = entries.filter(([, part]) => part !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function comparable(stored: JsonObject, manifest: JsonObject): Json | undefined {
  let rest = stored;
  // Children go before their parents, and later items before earlier ones, so that paths stay true.
  for (const [path] of descendants(stored).reverse()) {
    const field = path.join(".");
    const isAllocated = ALLOCATED[String(manifest.kind)]?.test(field) && !withoutZeroValues(valueAt(manifest, path));
    if (isAllocated || IDENTITY.test(field)) rest = withValue(rest, path, undefined);
  }
  // JSON.parse has rounded the server's large integers, so ours are rounded too.
  return withoutZeroValues(
    JSON.parse(JSON.stringify(rest, (_, part) => (typeof part === "bigint" ? Number(part) : part))),
  );
}

/** The server's stored form and ours, without what a cluster allocates. */
export function storedForms({ manifest, server }: Judgement, library: Library): [Json | undefined, Json | undefined] {
  return [comparable(server.stored as JsonObject, manifest), comparable(library.withDefaults(manifest), manifest)];
}

export function storedFormFindings(judgement: Judgement, library: Library): Finding[] {
  const [first] = differences(...storedForms(judgement, library));
  return first ? [{ type: "stored form", cause: fieldEnding(first) }] : [];
}
