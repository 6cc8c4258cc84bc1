// Finds what Argo CD would deploy. None of it is rendered yet.
import { textAt } from "@kubekinds/cluster/internal";
import { type Deployer, unbuiltRoot } from "./deployer.js";

const REASON =
  "kubekinds does not render Argo CD's sources with its options; pipe in the output of argocd app manifests";

export const deployer: Deployer =
  () =>
  ({ object }) =>
    unbuiltRoot(`what this ${textAt(object, "kind")} deploys`, "unchecked", REASON);
