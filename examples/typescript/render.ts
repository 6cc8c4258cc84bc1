// Typed objects, validated and printed. Pipe the output to `kubectl apply -f -`.
import { Deployment } from "@kubekinds/apps-v1";
import { Service } from "@kubekinds/core-v1";
import { toYaml } from "@kubekinds/yaml";

const labels = { "app.kubernetes.io/name": "web" };

const deployment = new Deployment({
  metadata: { name: "web" },
  spec: {
    replicas: 3,
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          { name: "web", image: "registry.example.com/shop/web:1.4.2", ports: [{ name: "http", containerPort: 8080 }] },
        ],
      },
    },
  },
});

const service = new Service({
  metadata: { name: "web" },
  spec: { selector: labels, ports: [{ port: 80, targetPort: "http" }] },
});

const objects = [deployment, service];
for (const object of objects) object.validate();
process.stdout.write(toYaml(objects));
