// A module for `kubekinds validate` and `kubekinds render`. Set PORT to 0 to see an issue.
import { Namespace, Service } from "@kubekinds/core-v1";

const port = Number(process.env.PORT ?? 80);

const service = new Service({
  metadata: { name: "web", namespace: "shop" },
  spec: { ports: [{ port }] },
});

export default [new Namespace({ metadata: { name: "shop" } }), service];
