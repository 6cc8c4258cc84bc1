// Puts explored pods into namespaces that govern them, and compares checkAll with the server's admission plugins.

import type { Issue } from "@kubekinds/runtime";
import { checkAll } from "kubekinds";
import type { Cluster } from "../cluster/cluster.js";
import { Random } from "../explore/random.js";
import { type JsonObject, withValue } from "../json.js";
import { openSearch } from "../run.js";
import { createNamespaces, type GovernedNamespace, type Subject } from "./namespaces.js";
import { varyResources, varySecurity } from "./variations.js";

// The server lists the controls of Pod Security that a pod breaks, and we give fields. These tell the control of each.

const CONTROLS: [name: string, reason: RegExp, field: RegExp][] = [
  ["allowPrivilegeEscalation", /^allowPrivilegeEscalation/, /\.allowPrivilegeEscalation$/],
  ["appArmor", /AppArmor/, /apparmor/i],
  ["capabilities", /capabilities$/, /\.capabilities\./],
  ["hostNamespaces", /^host namespaces/, /^spec\.host(?:Network|PID|IPC)$/],
  ["hostPort", /^hostPort/, /\.hostPort$/],
  ["hostProcess", /^hostProcess/, /\.hostProcess$/],
  ["probeHost", /^probe or lifecycle host/, /\.host$/],
  ["privileged", /^privileged/, /\.privileged$/],
  ["procMount", /^procMount/, /\.procMount$/],
  ["runAsNonRoot", /^runAsNonRoot/, /\.runAsNonRoot$/],
  ["runAsUser", /^runAsUser/, /\.runAsUser$/],
  ["seLinux", /^seLinuxOptions/, /\.seLinuxOptions\./],
  ["seccomp", /^seccompProfile/, /seccomp/],
  ["sysctls", /sysctls$/, /\.sysctls\[/],
  ["volumes", /volume/, /^spec\.volumes\[/],
];

function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

/** A message ends in `PodSecurity "level:version": reason (detail), reason (detail)`. */
function controlsInMessage(message: string): string[] {
  const list = /PodSecurity "[^"]+": (.*)/s.exec(message)?.[1]?.replace(/"(?:[^"\\]|\\.)*"/g, "") ?? "";
  const reasons = [...list.matchAll(/(?:^|\), )([^()]+) \(/g)].map(([, reason = ""]) => reason);
  return distinct(reasons.map((reason) => CONTROLS.find(([, pattern]) => pattern.test(reason))?.[0] ?? reason));
}

function controlsInIssues(issues: readonly Issue[]): string[] {
  return distinct(issues.map(({ field }) => CONTROLS.find(([, , pattern]) => pattern.test(field))?.[0] ?? field));
}

export interface AdmissionCase {
  manifest: JsonObject;
  namespace: GovernedNamespace;
  /** Such as `"refused: capabilities, seccomp"`, `"warned: hostPort"` or `"admitted"`. */
  server: string;
  ours: string;
  messages: string[];
}

const FOCUS: Record<Subject, RegExp> = {
  "pod-security": /securityContext|host|annotations|\.os|volumes\.\w+$|Probe|lifecycle/,
  resources: /resources|initContainers|affinity|priority|overhead/,
};
const VARIATIONS_OF_A_POD = 3;
const CASES_FOR_A_NAMESPACE = 15;

function summary(refused: string[] | undefined, warned: string[]): string {
  if (refused) return `refused${refused.length > 0 ? `: ${refused.join(", ")}` : ""}`;
  return warned.length > 0 ? `warned: ${warned.join(", ")}` : "admitted";
}

async function compare(
  cluster: Cluster,
  subject: Subject,
  object: JsonObject,
  namespace: GovernedNamespace,
): Promise<AdmissionCase> {
  const manifest = withValue(object, ["metadata", "namespace"], namespace.name);
  const { verdict, message, warnings } = await cluster.dryRun(manifest);
  const [issues = []] = checkAll([manifest], { context: namespace.objects, kubernetesVersion: cluster.version });
  // No controller runs here to have an ephemeral volume's claim refused.
  const denials = issues.filter(({ code, source }) => code === "denied" && source === "apiserver");
  const errors = denials.filter(({ severity }) => severity === "error");
  // The server stops at the first plugin that objects, so only Pod Security, when it is alone, has reasons to compare.
  const refusal = subject === "pod-security" ? controlsInIssues(errors) : [];
  return {
    manifest,
    namespace,
    server: summary(verdict === "reject" ? controlsInMessage(message) : undefined, warnings.flatMap(controlsInMessage)),
    ours: summary(errors.length > 0 ? refusal : undefined, controlsInIssues(denials)),
    messages: [message, ...issues.map((issue) => `${issue.field}: ${issue.message}`)].filter(Boolean),
  };
}

/** Each case is an object that the server accepts in a namespace that nothing governs. */
export async function exploreAdmission(
  cluster: Cluster,
  subject: Subject,
  seed: string,
  count: number,
): Promise<AdmissionCase[]> {
  const random = new Random(`${subject} ${seed}`);
  const namespaces = await createNamespaces(cluster, random, subject, Math.ceil(count / CASES_FOR_A_NAMESPACE));
  const { explorer } = await openSearch(cluster, { seed, cases: count, kinds: ["Pod"], focus: FOCUS[subject] });
  const vary = subject === "pod-security" ? varySecurity : varyResources;
  const cases: AdmissionCase[] = [];
  for await (const { manifest, server } of explorer.cases()) {
    for (let turn = 0; turn < VARIATIONS_OF_A_POD && server.verdict === "accept"; turn++) {
      const object = vary(manifest, random);
      const namespace = random.pick(namespaces);
      if (!namespace || (await cluster.dryRun(object)).verdict !== "accept") continue;
      if (cases.push(await compare(cluster, subject, object, namespace)) === count) return cases;
    }
  }
  return cases;
}
