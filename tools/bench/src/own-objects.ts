// Objects as a repository with many authors holds them: each sets different fields, in a different order. That matters,
// because V8 reads fields much faster where it meets only a few layouts.
import { type Manifest, TIMED_KINDS } from "./objects.js";

const APPS: string[] = ["storefront", "checkout-api", "search", "mailer", "ledger", "thumbnails", "session-cache"];
const MIX: string[] =
  "Pod Deployment Service Pod Deployment StatefulSet Service Pod Deployment DaemonSet Job Service CronJob".split(" ");

/** Seeded, so that every run times the same objects. */
class Dice {
  #state = 1;

  roll(): number {
    this.#state = (this.#state * 48271) % 0x7fffffff;
    return this.#state / 0x7fffffff;
  }

  pick<T>(...choices: T[]): T {
    return choices[Math.floor(this.roll() * choices.length)] as T;
  }

  /** Undefined fields are dropped when the object is written as JSON. */
  maybe<T>(chance: number, value: T): T | undefined {
    return this.roll() < chance ? value : undefined;
  }
}

function probe(dice: Dice): object {
  return {
    ...dice.pick<object>(
      { httpGet: { path: "/ready", port: 8080 } },
      { tcpSocket: { port: 8080 } },
      { exec: { command: ["cat", "/tmp/ready"] } },
    ),
    initialDelaySeconds: dice.maybe(0.5, 10),
    periodSeconds: dice.maybe(0.5, 5),
  };
}

function container(dice: Dice, name: string, port: number, hasVolume: boolean): object {
  const amounts = (cpu: string, memory: string): object => ({ cpu: dice.maybe(0.8, cpu), memory });
  const password = { name: "PASSWORD", valueFrom: { secretKeyRef: { name: "credentials", key: "password" } } };
  return {
    name,
    image: `example.com/shop/${name}:1.4`,
    imagePullPolicy: dice.maybe(0.2, "IfNotPresent"),
    command: dice.maybe(0.3, ["/bin/serve"]),
    args: dice.maybe(0.3, [`--port=${port}`, "--log-format=json"]),
    ports: dice.maybe(0.6, [{ containerPort: port, name: dice.maybe(0.5, name), protocol: dice.maybe(0.2, "TCP") }]),
    env: dice.maybe(0.3, [{ name: "MODE", value: "production" }, ...dice.pick([], [password])]),
    resources: dice.maybe(0.3, { requests: amounts("100m", "128Mi"), limits: dice.maybe(0.7, amounts("1", "512Mi")) }),
    readinessProbe: dice.maybe(0.15, probe(dice)),
    livenessProbe: dice.maybe(0.15, probe(dice)),
    securityContext: dice.maybe(0.15, { runAsNonRoot: true, capabilities: dice.maybe(0.5, { drop: ["ALL"] }) }),
    volumeMounts: hasVolume ? [{ name: "data", mountPath: "/data", readOnly: dice.maybe(0.3, true) }] : undefined,
  };
}

function podSpec(dice: Dice): object {
  const volume = dice.maybe(0.4, {
    name: "data",
    ...dice.pick<object>(
      { emptyDir: {} },
      { configMap: { name: "settings" } },
      { secret: { secretName: "credentials" } },
      { hostPath: { path: "/var/log" } },
      { persistentVolumeClaim: { claimName: "data" } },
    ),
  });
  const sidecars = dice.maybe(0.15, [container(dice, "proxy", 9090, false)]) ?? [];
  return {
    containers: [container(dice, "main", 8080, !!volume), ...sidecars],
    initContainers: dice.maybe(0.05, [{ name: "migrate", image: "example.com/shop/migrate:2" }]),
    volumes: volume && [volume],
    serviceAccountName: dice.maybe(0.15, "runner"),
    nodeSelector: dice.maybe(0.1, { "kubernetes.io/os": "linux" }),
    securityContext: dice.maybe(0.1, { runAsUser: 1000, fsGroup: dice.maybe(0.5, 1000) }),
    terminationGracePeriodSeconds: dice.maybe(0.1, 10),
    tolerations: dice.maybe(0.05, [{ key: "dedicated", operator: "Equal", value: "shop", effect: "NoSchedule" }]),
  };
}

function specOf(dice: Dice, kind: string, labels: object): object {
  const annotations = dice.maybe(0.1, { "prometheus.io/scrape": "true" });
  const template = { metadata: { labels, annotations }, spec: podSpec(dice) };
  const workload = { selector: { matchLabels: labels }, template };
  const job = {
    backoffLimit: dice.maybe(0.5, 3),
    template: { spec: { ...template.spec, restartPolicy: dice.pick("Never", "OnFailure") } },
  };
  const strategy = dice.maybe(0.15, { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%", maxUnavailable: 0 } });
  const specs: Record<string, object> = {
    Pod: template.spec,
    Service: {
      type: dice.pick(undefined, undefined, "NodePort", "LoadBalancer"),
      selector: labels,
      ports: [{ name: dice.maybe(0.5, "http"), port: 80, targetPort: dice.pick<unknown>(8080, "main", undefined) }],
    },
    Deployment: { replicas: dice.maybe(0.8, 3), strategy, ...workload },
    StatefulSet: { serviceName: "peers", replicas: 3, ...workload },
    DaemonSet: workload,
    Job: job,
    CronJob: { schedule: dice.pick("*/15 2-5 * * *", "0 3 * * 1"), jobTemplate: { spec: job } },
  };
  return specs[kind] as object;
}

/** People write fields in the order above or in one of their own, and tools sort them. */
function asWritten(dice: Dice, manifest: object): Manifest {
  const style = dice.pick("usual", "usual", "sorted", "own");
  const reorder = (_key: string, value: unknown): unknown => {
    if (style === "usual" || typeof value !== "object" || Array.isArray(value)) return value;
    const entries = Object.entries(value as object).sort(([a], [b]) => (a < b ? -1 : 1));
    if (style === "own") entries.push(...entries.splice(0, Math.floor(dice.roll() * entries.length)));
    return Object.fromEntries(entries);
  };
  return JSON.parse(JSON.stringify(manifest, reorder));
}

export function ownObjects(amount = 260): Manifest[] {
  const dice = new Dice();
  return Array.from({ length: amount }, (_, index) => {
    const kind = MIX[index % MIX.length] as string;
    const app = dice.pick(...APPS);
    const labels = dice.pick<object>(
      { app },
      { app, tier: "backend" },
      { "app.kubernetes.io/name": app, "app.kubernetes.io/component": "server" },
    );
    const metadata = { name: `${app}-${index}`, namespace: dice.maybe(0.3, "shop"), labels: dice.maybe(0.5, labels) };
    return asWritten(dice, { apiVersion: TIMED_KINDS[kind], kind, metadata, spec: specOf(dice, kind, labels) });
  });
}

/** The best case for a validator that reads every field by name, as the peer's does. */
export function copiesOfOneDeployment(): Manifest[] {
  return Array(1000).fill(ownObjects().find(({ kind }) => kind === "Deployment"));
}
