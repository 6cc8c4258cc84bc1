import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { validate } from "./validate.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

test("the manifests are valid, with no warning", () => {
  const { summary, resources } = validate([ROOT]);
  expect(summary).toMatchObject({ invalid: 0, error: 0, warnings: 0 });
  const kinds = resources.filter(({ status }) => status === "valid").map(({ kind }) => kind);
  expect(kinds).toEqual(
    expect.arrayContaining(["Deployment", "CronJob", "Rollout", "DeploymentConfig", "NvSecurityRule"]),
  );
});

// app.ts exports its objects, and docs/modules.md renders it.
test.each(readdirSync(`${ROOT}/typescript`).filter((name) => name !== "app.ts"))("%s prints valid YAML", (name) => {
  const yaml = execFileSync(process.execPath, ["--import", "tsx", `typescript/${name}`], {
    cwd: ROOT,
    encoding: "utf8",
  });
  const { summary } = validate([], yaml);
  expect(summary.invalid).toBe(0);
  expect(summary.valid).toBeGreaterThan(1);
});
