import { createCluster } from "kubekinds/cluster";
import { testOperator } from "./cases.js";

testOperator(() => createCluster());
