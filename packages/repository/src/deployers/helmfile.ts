// Finds helmfiles. They are not rendered, because their templates and hooks may run any program.
import { type Deployer, unbuiltRoot } from "./deployer.js";

const REASON = "kubekinds does not run helmfile; pipe in the output of helmfile template";

export const deployer: Deployer = () => () => unbuiltRoot("what this helmfile deploys", "unchecked", REASON);
