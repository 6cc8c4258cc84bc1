import { BuildConfig } from "@kubekinds/openshift-build/updates";
import { defaultsTable } from "../../../../test/support/defaults-table.js";

defaultsTable(BuildConfig, { apiVersion: "build.openshift.io/v1", kind: "BuildConfig", metadata: { name: "web" } }, [
  [
    "has the parameters of its types",
    { spec: { source: { type: "Binary" }, strategy: { type: "Docker" }, triggers: [{ type: "ImageChange" }] } },
    {
      "spec.source.binary": {},
      "spec.strategy.dockerStrategy": {},
      "spec.triggers.0.imageChange": {},
      "spec.runPolicy": "Serial",
    },
  ],
  [
    "builds from a tag of an image stream",
    { "spec.strategy.sourceStrategy": { from: { name: "node:20" }, forcePull: false } },
    { "spec.strategy.sourceStrategy": { from: { name: "node:20", kind: "ImageStreamTag" } } },
  ],
]);
