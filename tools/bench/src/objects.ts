// Valid Pods, workloads and Services to time. Their parts vary with the index, so that no validator meets one shape only.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

export interface Manifest {
  apiVersion: string;
  kind: string;
  [field: string]: unknown;
}

export const TIMED_KINDS: Record<string, string> = {
  Pod: "v1",
  Service: "v1",
  Deployment: "apps/v1",
  StatefulSet: "apps/v1",
  DaemonSet: "apps/v1",
  Job: "batch/v1",
  CronJob: "batch/v1",
};

const APPS: string[] = ["storefront", "checkout-api", "search", "mailer", "ledger", "thumbnails", "session-cache"];

function labelsOf(index: number): Record<string, string> {
  const app = APPS[index % APPS.length] as string;
  return index % 3 === 0 ? { "app.kubernetes.io/name": app, "app.kubernetes.io/component": "server" } : { app };
}

function container(name: string, index: number, mounts: boolean): object {
  const secretKeyRef = { name: "credentials", key: "password" };
  return {
    name,
    image: `example.com/shop/${name}:1.${index}`,
    ...(index % 4 === 1 && { args: ["--port=8080", "--log-format=json"] }),
    ...(index % 5 !== 4 && { ports: [{ containerPort: 8080, ...(index % 2 === 0 && { name: "http" }) }] }),
    ...(index % 3 === 1 && {
      env: [
        { name: "MODE", value: "production" },
        { name: "PASSWORD", valueFrom: { secretKeyRef } },
      ],
    }),
    ...(index % 5 < 2 && { resources: { requests: { cpu: "100m", memory: "128Mi" }, limits: { memory: "512Mi" } } }),
    ...(index % 4 === 2 && { readinessProbe: { httpGet: { path: "/ready", port: 8080 }, periodSeconds: 5 } }),
    ...(index % 6 === 5 && { securityContext: { runAsNonRoot: true, capabilities: { drop: ["ALL"] } } }),
    ...(mounts && { volumeMounts: [{ name: "data", mountPath: "/var/lib/data" }] }),
  };
}

function podSpec(index: number): object {
  const hasVolume = index % 5 === 1 || index % 5 === 3;
  const sources = [
    { emptyDir: {} },
    { configMap: { name: "settings" } },
    { persistentVolumeClaim: { claimName: "data" } },
  ];
  return {
    containers: [
      container("main", index, hasVolume),
      ...(index % 8 === 7 ? [container("proxy", index + 2, false)] : []),
    ],
    ...(hasVolume && { volumes: [{ name: "data", ...sources[index % 3] }] }),
    ...(index % 6 === 0 && { serviceAccountName: "runner", nodeSelector: { "kubernetes.io/os": "linux" } }),
    ...(index % 11 === 0 && {
      tolerations: [{ key: "dedicated", operator: "Equal", value: "shop", effect: "NoSchedule" }],
    }),
  };
}

function specOf(kind: string, index: number): object {
  const labels = labelsOf(index);
  const workload = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec(index) } };
  const job = { backoffLimit: 3, template: { spec: { ...podSpec(index), restartPolicy: "Never" } } };
  const specs: Record<string, object> = {
    Pod: podSpec(index),
    Service: {
      selector: labels,
      ports: [{ name: "http", port: 80, targetPort: 8080 }],
      ...(index % 4 === 0 && { type: "NodePort" }),
    },
    Deployment: { replicas: 1 + (index % 4), ...workload },
    StatefulSet: { serviceName: "peers", replicas: 3, ...workload },
    DaemonSet: workload,
    Job: job,
    CronJob: { schedule: "*/15 2-5 * * *", jobTemplate: { spec: job } },
  };
  return specs[kind] as object;
}

const MIX: string[] =
  "Pod Deployment Service Pod Deployment StatefulSet Service Pod Deployment DaemonSet Job Service CronJob".split(" ");

export function ownObjects(amount = 260): Manifest[] {
  const objects = Array.from({ length: amount }, (_, index) => {
    const kind = MIX[index % MIX.length] as string;
    const metadata = {
      name: `${APPS[index % APPS.length]}-${index}`,
      ...(index % 2 === 0 && { namespace: "shop", labels: labelsOf(index) }),
    };
    return { apiVersion: TIMED_KINDS[kind], kind, metadata, spec: specOf(kind, index) };
  });
  // As objects come from a parser.
  return JSON.parse(JSON.stringify(objects));
}

/** The accepted originals of the timed kinds in a file of JSON lines with `manifest`, `verdict` and `edit`. */
export function corpusObjects(path: string): Manifest[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .filter(
      ({ manifest, verdict, edit }) =>
        verdict === "accept" && !edit && TIMED_KINDS[manifest.kind] === manifest.apiVersion,
    )
    .map(({ manifest }) => manifest);
}
