import { DeploymentConfig } from "@kubekinds/openshift-apps/updates";
import { defaultsTable } from "../../../../test/support/defaults-table.js";

const template = { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "main", image: "web:1" }] } };
const ROLLING = "spec.strategy.rollingParams";

defaultsTable(
  DeploymentConfig,
  {
    apiVersion: "apps.openshift.io/v1",
    kind: "DeploymentConfig",
    metadata: { name: "web", namespace: "shop" },
    spec: { template },
  },
  [
    [
      "selects its template, and rolls on a change",
      {},
      { "spec.selector": { app: "web" }, "spec.triggers": [{ type: "ConfigChange" }], [`${ROLLING}.maxSurge`]: "25%" },
    ],
    ["keeps an empty list of triggers", { "spec.triggers": [] }, { "spec.triggers": [] }],
    ["loses no pods beside a surge", { [`${ROLLING}.maxSurge`]: 1 }, { [`${ROLLING}.maxUnavailable`]: 0 }],
    ["surges beside no loss", { [`${ROLLING}.maxUnavailable`]: 0 }, { [`${ROLLING}.maxSurge`]: "25%" }],
    [
      "runs a hook in its only container",
      { [`${ROLLING}.pre.execNewPod.command`]: ["true"] },
      { [`${ROLLING}.pre.execNewPod.containerName`]: "main" },
    ],
    [
      "watches a tag in its own namespace",
      {
        "spec.triggers": [
          {
            type: "ImageChange",
            imageChangeParams: { from: { kind: "ImageStream", name: "web" }, lastTriggeredImage: "old" },
          },
        ],
      },
      {
        "spec.triggers.0.imageChangeParams": {
          from: { kind: "ImageStreamTag", name: "web:latest", namespace: "shop" },
        },
      },
    ],
  ],
);
