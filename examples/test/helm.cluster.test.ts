import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { findProgram } from "@kubekinds/conformance";
import { expect, test } from "vitest";
import { folderWith } from "../../packages/kubekinds/test/run-cli.js";
import { validate } from "./validate.js";

test("Helm's starter chart is skipped as templates, and checked once it is rendered", () => {
  const chart = join(folderWith({}), "web");
  const helm = (...args) => execFileSync(findProgram("helm"), args, { encoding: "utf8" });
  helm("create", chart);
  expect(validate([chart]).summary).toMatchObject({ valid: 0, invalid: 0, error: 0 });

  const render = (values) => validate([], helm("template", chart, "--set", values));
  expect(render("ingress.enabled=true,autoscaling.enabled=true").summary).toMatchObject({ valid: 6, invalid: 0 });
  const { resources } = render("replicaCount=many");
  expect(resources.flatMap(({ issues }) => issues.map(({ field }) => field))).toEqual(["spec.replicas"]);
});
