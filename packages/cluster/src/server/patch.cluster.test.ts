import { startCluster } from "@kubekinds/conformance";
import { afterAll, test } from "vitest";
import { CASES, KILN_CRD, play } from "../../../../test/support/patch-cases.js";

const cluster = await startCluster({ forSequences: true });
await cluster.installCrds([KILN_CRD]);
afterAll(() => cluster.stop());

test.each(CASES)("%s", (...each) => play(each, (...request) => cluster.connection.send(...request)));
