// One app in three environments. The base says what they share, and each overlay only what differs.
import { formatQuantity, parseQuantity } from "@kubekinds/apimachinery";
import { Deployment, type IDeployment } from "@kubekinds/apps-v1";
import { type IContainer, Namespace, Service } from "@kubekinds/core-v1";
import { Ingress } from "@kubekinds/networking-v1";
import { toYaml } from "@kubekinds/yaml";
import { checkAll, merge, type Overlay, ValidationError } from "kubekinds";

const name = "shop";
const labels = { app: name };

const deployment = new Deployment({
  metadata: { name },
  spec: {
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          {
            name,
            image: "registry.example.com/shop:3.1.0",
            ports: [{ name: "http", containerPort: 8080 }],
            env: [
              { name: "LOG_LEVEL", value: "info" },
              { name: "PAYMENTS_URL", value: "https://sandbox.payments.example.com" },
            ],
            readinessProbe: { httpGet: { path: "/ready", port: "http" } },
          },
          { name: "metrics", image: "registry.example.com/exporter:1.4.2" },
        ],
      },
    },
  },
});

const service = new Service({
  metadata: { name },
  spec: { selector: labels, ports: [{ port: 80, targetPort: "http" }] },
});

function ingress(host: string): Ingress {
  const backend = { service: { name, port: { number: 80 } } };
  return new Ingress({
    metadata: { name },
    spec: { rules: [{ host, http: { paths: [{ path: "/", pathType: "Prefix", backend }] } }] },
  });
}

function containers(...overlays: Overlay<IContainer>[]): Overlay<IDeployment> {
  return { spec: { template: { spec: { containers: overlays } } } };
}

/** The limit leaves half as much again as the request. */
function memory(request: string): Overlay<IDeployment> {
  const limit = formatQuantity(parseQuantity(request) * 1.5, "BinarySI");
  return containers({ name, resources: { requests: { memory: request }, limits: { memory: limit } } });
}

const environments: Record<string, { host?: string; overlays: Overlay<IDeployment>[] }> = {
  development: {
    overlays: [
      containers(
        { name, env: [{ name: "LOG_LEVEL", value: "debug" }], readinessProbe: null },
        { name: "metrics", $patch: "delete" },
      ),
    ],
  },
  staging: { host: "shop.staging.example.com", overlays: [{ spec: { replicas: 2 } }, memory("256Mi")] },
  production: {
    host: "shop.example.com",
    overlays: [
      { spec: { replicas: 6, strategy: { rollingUpdate: { maxUnavailable: 0 } } } },
      memory("1Gi"),
      containers({ name, env: [{ name: "PAYMENTS_URL", value: "https://payments.example.com" }] }),
    ],
  },
};

const objects = Object.entries(environments).flatMap(([environment, { host, overlays }]) => {
  const namespace = `${name}-${environment}`;
  const placed = { metadata: { namespace, labels: { environment } } };
  return [
    new Namespace({ metadata: { name: namespace } }),
    merge(deployment, placed, ...overlays),
    merge(service, placed),
    ...(host ? [merge(ingress(host), placed)] : []),
  ];
});

// Together, so that a Service which selects no pod or an Ingress with no Service is found too.
const issues = checkAll(objects, { references: true }).flat();
if (issues.length > 0) throw new ValidationError(issues, "The shop");
process.stdout.write(toYaml(objects));
