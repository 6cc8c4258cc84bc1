import { ResourceClaimTemplateSpec } from "@kubekinds/resource-v1alpha3";
import { ruleTable } from "@kubekinds/testing";

const in131 = { kubernetesVersion: "1.31" };

ruleTable(ResourceClaimTemplateSpec, { spec: {} }, [
  ["a controller is a driver", { "spec.controller": "a b" }, ["invalid spec.controller"], in131],
  [
    "a request is as in v1beta1",
    { "spec.devices.requests": [{ name: "a" }] },
    ["required spec.devices.requests[0].deviceClassName"],
    in131,
  ],
]);
