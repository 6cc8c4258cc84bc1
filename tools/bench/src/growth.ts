// Whether checks stay linear: the time for ten times the parts, as a multiple.
import { ConfigMap, Pod } from "@kubekinds/core-v1";
import { ConfigMap as PeerConfigMap, Pod as PeerPod } from "kubernetes-models/v1";
import type { Figure } from "./figure.js";
import { timeInTurns } from "./timing.js";

type ModelClass = new (data: object) => { validate(): void };

const SMALL = 200;
/** Ten, with room for the caches that larger objects spill out of. A quadratic check would take a hundred. */
const MOST_GROWTH = 20;

function many<T>(amount: number, make: (name: string, index: number) => T): T[] {
  return Array.from({ length: amount }, (_, index) => make(`part-${index}`, index));
}

function pod(container: object, rest: object = {}): object {
  return { spec: { containers: [{ name: "main", image: "app:1", ...container }], ...rest } };
}

const CASES: Record<string, [ours: unknown, peer: unknown, make: (amount: number) => object]> = {
  containers: [
    Pod,
    PeerPod,
    (amount) =>
      pod(
        {},
        {
          containers: many(amount, (name, index) => ({
            name,
            image: "app:1",
            ports: [{ containerPort: 1000 + index }],
          })),
        },
      ),
  ],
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

export function growthFigures(): Figure[] {
  return Object.entries(CASES).map(([parts, [Ours, Peer, make]]) => {
    const task = (Model: unknown, amount: number): (() => void) => {
      // Parsed, as manifests are. V8 then keeps both sizes of map as hash tables, so that like is compared with like.
      const data = JSON.parse(JSON.stringify({ metadata: { name: "large" }, ...make(amount) }));
      const model = new (Model as ModelClass)(data);
      return () => model.validate();
    };
    const times = timeInTurns({
      small: task(Ours, SMALL),
      large: task(Ours, 10 * SMALL),
      peerSmall: task(Peer, SMALL),
      peerLarge: task(Peer, 10 * SMALL),
    });
    const growth = times.large / times.small;
    return {
      measure: `${10 * SMALL} ${parts}, against ${SMALL}`,
      ours: `${growth.toFixed(1)} times as long`,
      peer: `${(times.peerLarge / times.peerSmall).toFixed(1)} times as long`,
      goal: "linear",
      met: growth <= MOST_GROWTH,
    };
  });
}
