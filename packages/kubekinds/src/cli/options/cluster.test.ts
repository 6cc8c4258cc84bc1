import { NEWEST_RELEASE } from "@kubekinds/runtime/internal";
import { expect, test } from "vitest";
import { configMap, runCli } from "../../../test/run-cli.js";

const SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: 1st}\nspec: {clusterIP: None}\n";

test("--feature-gates changes the verdict, and refuses a misspelt gate", async () => {
  const run = (gates) => runCli(["validate", "--feature-gates", gates, "a.yaml"], { "a.yaml": SERVICE });
  expect(await run("WatchList=true,RelaxedServiceNameValidation=true")).toMatchObject({ status: 0, stderr: "" });
  expect(await run("RelaxedServiceNameValidation=false")).toMatchObject({ status: 1 });
  expect(await run("RelaxedServiceNameValidaton=true")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean "RelaxedServiceNameValidation"'),
  });
});

test("a newer release gives one notice, and unknown fields and versions pass", async () => {
  const files = {
    "a.yaml": configMap("a", "novelty: 1\n"),
    "b.yaml": "apiVersion: batch/v2\nkind: Job\nmetadata: {name: b}\n",
  };
  const { status, stdout, stderr } = await runCli(
    ["validate", `--kubernetes-version=1.${NEWEST_RELEASE + 1}`, "."],
    files,
  );
  expect(status).toBe(0);
  expect((stdout + stderr).match(/is newer than/g)).toHaveLength(1);
});
