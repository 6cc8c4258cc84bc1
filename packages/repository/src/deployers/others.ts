// Finds what the less common deployers would install, so that a run does not pass in silence.
import { type Deployer, unbuiltRoot } from "./deployer.js";

const REASON = "kubekinds does not render for this tool; pipe in the manifests that it would apply";

export const deployer: Deployer = () => () => unbuiltRoot("what this deploys", "unchecked", REASON);
