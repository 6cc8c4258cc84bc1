import { checkAll } from "kubekinds";
import { expect, test } from "vitest";

const job = (annotations, image, metadata = { name: "migrate" }) => ({
  ...{ apiVersion: "batch/v1", kind: "Job", metadata: { ...metadata, annotations } },
  spec: { template: { spec: { restartPolicy: "Never", containers: [{ name: "migrate", image }] } } },
});
const isRefused = (objects, options) =>
  checkAll(objects, options)
    .flat()
    .some(({ severity }) => severity === "error");
const [OPTIONS, HOOK] = ["argocd.argoproj.io/sync-options", "argocd.argoproj.io/hook"];

test.each([
  [{}, true],
  [{ [OPTIONS]: "Prune=false, Force=true" }, false],
  [{ [HOOK]: "PreSync" }, false],
  [{ [HOOK]: "PreSync", [`${HOOK}-delete-policy`]: "HookFailed" }, true],
  [{ [HOOK]: "PreSync", [`${HOOK}-delete-policy`]: "HookFailed,BeforeHookCreation" }, false],
  [{ "helm.sh/hook": "pre-upgrade" }, false],
  [{ "kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent" }, false],
  [{ "kustomize.toolkit.fluxcd.io/ssa": "Merge" }, true],
])("a new image for a Job with %j is refused: %s", (marks, expected) => {
  for (const earlier of ["previous", "context"])
    expect(isRefused([job(marks, "a:2")], { [earlier]: [job(marks, "a:1")], apply: "server" })).toBe(expected);
});

test.each([
  [{}, false],
  [{ [OPTIONS]: "Replace=true" }, true],
  [{ [OPTIONS]: "Replace=true,Force=true" }, false],
])("a replace, unlike an apply, must repeat a Job's generated selector: %j", (marks, expected) => {
  const changed = job({ ...marks, team: "shop" }, "a:1");
  expect(isRefused([changed], { previous: [job(marks, "a:1")], apply: "server" })).toBe(expected);
  expect(isRefused([changed], { context: [job(marks, "a:1")] })).toBe(expected);
});

test.each([
  [{}, true],
  [{ [HOOK]: "PreSync" }, false],
  [{ "helm.sh/hook": "pre-install" }, false],
])("only a hook can be applied with a generateName: %j", (marks, expected) => {
  expect(isRefused([job(marks, "a:1", { generateName: "migrate-" })], { apply: "client" })).toBe(expected);
});
