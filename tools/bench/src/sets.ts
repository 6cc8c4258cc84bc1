// Whether the checks of a set stay linear, where every object selects or names others. No peer checks sets.
import { checkAll } from "kubekinds";
import type { Figure } from "./figure.js";
import { timeInTurns } from "./timing.js";

const SMALL = 1000;
/** Ten, with room for the caches that a larger set spills out of. A quadratic check would take a hundred. */
const MOST_GROWTH = 15;

/** Four objects in the one namespace. No label is its alone: only the two together are. */
function application(index: number, side: number, typo: string): object[] {
  const name = `app-${index}`;
  const labels = { component: `part-${index % side}`, instance: `release-${Math.floor(index / side)}` };
  const container = {
    name: "main",
    image: "app:1",
    ports: [{ name: "http", containerPort: 8080 }],
    env: [{ name: "MODE", valueFrom: { configMapKeyRef: { name: name + typo, key: "mode" } } }],
  };
  const selector = { matchLabels: labels };
  const ports = [{ port: 80, targetPort: "http" }];
  return [
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      spec: { selector, template: { metadata: { labels }, spec: { containers: [container] } } },
    },
    { apiVersion: "v1", kind: "Service", spec: { selector: { ...labels, instance: labels.instance + typo }, ports } },
    { apiVersion: "policy/v1", kind: "PodDisruptionBudget", spec: { selector, maxUnavailable: 1 } },
    { apiVersion: "v1", kind: "ConfigMap", data: { mode: "fast" } },
  ].map((object) => ({ ...object, metadata: { name } }));
}

function applications(objects: number, typo = ""): object[] {
  const count = objects / 4;
  return Array.from({ length: count }, (_, index) => application(index, Math.ceil(Math.sqrt(count)), typo)).flat();
}

export function setFigures(): Figure[] {
  const cases = { "sound references": "", "half of them with a misspelt reference": "x" };
  return Object.entries(cases).map(([label, typo]) => {
    const task = (amount: number): (() => void) => {
      const objects = applications(amount, typo);
      return () => checkAll(objects, { references: true, podSecurity: "baseline" });
    };
    const { small, large } = timeInTurns({ small: task(SMALL), large: task(10 * SMALL) });
    return {
      measure: `A set of ${10 * SMALL} objects, against ${SMALL}: ${label}`,
      ours: `${(large / small).toFixed(1)} times as long`,
      peer: "",
      goal: "linear",
      met: large / small <= MOST_GROWTH,
    };
  });
}
