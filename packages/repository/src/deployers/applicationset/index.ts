import { type Deployer, unbuiltRoot } from "../deployer.js";

const REASON =
  "kubekinds does not render Argo CD's sources with its options; pipe in the output of argocd app manifests";

export const deployer: Deployer = () => () => [unbuiltRoot("what this deploys", "unchecked", REASON)];
