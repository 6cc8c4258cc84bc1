import { CanaryStrategy } from "@kubekinds/argo-rollouts";
import { ruleTable } from "@kubekinds/testing";

const canary = { trafficRouting: { plugins: { "acme/router": {} }, managedRoutes: [{ name: "copy" }] } };
const mirror = { steps: [{ setMirrorRoute: { name: "copy" } }] };
const onAlb = {
  "trafficRouting.plugins": undefined,
  "trafficRouting.alb": { ingress: "web", servicePort: 80 },
  stableService: "stable",
  canaryService: "canary",
};

ruleTable(CanaryStrategy, canary, [
  ["ping-pong with a plugin", { pingPong: { pingService: "a", pongService: "b" } }, []],
  ["a mirror with a plugin", mirror, []],
  ["a mirror with alb", { ...onAlb, ...mirror }, ["controller forbidden steps[0].setMirrorRoute"]],
]);
