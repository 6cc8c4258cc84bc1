// Whether checks stay linear: the time for ten times the parts, as a multiple.
import { ConfigMap, Pod } from "@kubekinds/core-v1";
import { checkAll } from "kubekinds";
import { ConfigMap as PeerConfigMap, Pod as PeerPod } from "kubernetes-models/v1";
import { type Figure, mediansInTurns, timeRound } from "./figure.js";

type ModelClass = new (data: object) => { validate(): void };

const SMALL = 200;
const SMALL_SET = 1000;
/** Ten, with room for the caches that larger objects spill out of. A quadratic check would take a hundred. */
const MOST_GROWTH = 20;
const MOST_GROWTH_OF_A_SET = 15;

function many<T>(amount: number, make: (name: string, index: number) => T): T[] {
  return Array.from({ length: amount }, (_, index) => make(`part-${index}`, index));
}

function pod(main: object, rest: object = {}): object {
  return { spec: { containers: [{ name: "main", image: "app:1", ...main }], ...rest } };
}

function container(name: string, index: number): object {
  return { name, image: "app:1", ports: [{ containerPort: 1000 + index }] };
}

const CASES: Record<string, [ours: unknown, peer: unknown, make: (amount: number) => object]> = {
  containers: [Pod, PeerPod, (amount) => ({ spec: { containers: many(amount, container) } })],
  "env entries": [Pod, PeerPod, (amount) => pod({ env: many(amount, (name) => ({ name, value: "on" })) })],
  "volumes and mounts": [
    Pod,
    PeerPod,
    (amount) =>
      pod(
        { volumeMounts: many(amount, (name) => ({ name, mountPath: `/${name}` })) },
        { volumes: many(amount, (name) => ({ name, emptyDir: {} })) },
      ),
  ],
  keys: [ConfigMap, PeerConfigMap, (amount) => ({ data: Object.fromEntries(many(amount, (name) => [name, "on"])) })],
};

function growthFigure(measure: string, growth: number, most: number, peerGrowth?: number): Figure {
  const asLong = (times?: number): string => (times ? `${times.toFixed(1)} times as long` : "");
  return { measure, ours: asLong(growth), peer: asLong(peerGrowth), goal: "linear", met: growth <= most };
}

export function growthFigures(): Figure[] {
  return Object.entries(CASES).map(([parts, [Ours, Peer, make]]) => {
    const task = (Model: unknown, amount: number): (() => void) => {
      // Parsed, as manifests are. V8 then keeps both sizes of map as hash tables, so that like is compared with like.
      const data = JSON.parse(JSON.stringify({ metadata: { name: "large" }, ...make(amount) }));
      const model = new (Model as ModelClass)(data);
      return () => model.validate();
    };
    const ours = { small: task(Ours, SMALL), large: task(Ours, 10 * SMALL) };
    const peer = { peerSmall: task(Peer, SMALL), peerLarge: task(Peer, 10 * SMALL) };
    const { small, large, peerSmall, peerLarge } = mediansInTurns({ ...ours, ...peer }, timeRound);
    return growthFigure(`${10 * SMALL} ${parts}, against ${SMALL}`, large / small, MOST_GROWTH, peerLarge / peerSmall);
  });
}

/** Four objects in the one namespace. No label is its alone: only the two together are. */
function application(index: number, side: number, typo: string): object[] {
  const name = `app-${index}`;
  const labels = { component: `part-${index % side}`, instance: `release-${Math.floor(index / side)}` };
  const main = {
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
      spec: { selector, template: { metadata: { labels }, spec: { containers: [main] } } },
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

/** Every object selects or names others. No peer checks sets. */
export function setFigures(): Figure[] {
  const cases = { "sound references": "", "half of them with a misspelt reference": "x" };
  return Object.entries(cases).map(([label, typo]) => {
    const task = (amount: number): (() => void) => {
      const objects = applications(amount, typo);
      return () => checkAll(objects, { references: true, podSecurity: "baseline" });
    };
    const { small, large } = mediansInTurns({ small: task(SMALL_SET), large: task(10 * SMALL_SET) }, timeRound);
    const measure = `A set of ${10 * SMALL_SET} objects, against ${SMALL_SET}: ${label}`;
    return growthFigure(measure, large / small, MOST_GROWTH_OF_A_SET);
  });
}
