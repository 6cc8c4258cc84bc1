import { ControllerRevision, Deployment } from "@kubekinds/apps-v1";
import { Rollout, RolloutList } from "@kubekinds/argo-rollouts";
import { ConfigMap } from "@kubekinds/core-v1";
import { edited } from "@kubekinds/testing";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, test } from "vitest";
import { crd, integer, kiln, listOf, object, string } from "./support/crds.js";
import { configMap, deployment, rollout } from "./support/objects.js";

describe("parse() gives null only where the type has it", () => {
  test("a null field is left out, a null entry is Go's zero value, and the input stays as it is", () => {
    const input = edited(configMap, { "metadata.creationTimestamp": null, immutable: null, data: { empty: null } });
    const before = structuredClone(input);
    expect(ConfigMap.parse(input).toJSON()).toStrictEqual({ ...configMap, data: { empty: "" } });
    expect(input).toStrictEqual(before);
  });

  test("free-form data and a patch keep theirs", () => {
    const revision = { apiVersion: "apps/v1", kind: "ControllerRevision", metadata: { name: "a" }, revision: 1 };
    expect(ControllerRevision.parse({ ...revision, data: { spec: null } }).data).toStrictEqual({ spec: null });
    expect(ConfigMap.parse({ ...configMap, data: null }, { partial: true }).data).toBeNull();
  });

  test("a custom resource keeps a nullable one, and gets no default that was not asked for", async () => {
    const sized = { ...integer, default: 3 };
    const fields = { gone: string, kept: { ...string, nullable: true }, absent: sized, sizes: listOf(sized) };
    const [Kiln] = await compileCrds([crd(object(fields))]);
    const input = edited(kiln({ gone: null, kept: null, sizes: [null] }), { "metadata.labels": null });
    expect(Kiln.parse(input).toJSON()).toStrictEqual(kiln({ kept: null, sizes: [3] }));
  });
});

describe("the status of a custom resource, which a create ignores", () => {
  test("is kept if it has the right types", () => {
    expect(Rollout.parse({ ...rollout, status: { replicas: 2, phase: null } }).status).toStrictEqual({ replicas: 2 });
  });

  test("is dropped if it has not", () => {
    const wrong = { ...rollout, status: { replicas: "many", phase: null } };
    expect(Rollout.check(wrong)).toEqual([]);
    expect(Rollout.parse(wrong).toJSON()).toStrictEqual(rollout);
    const list = { apiVersion: rollout.apiVersion, kind: "RolloutList", items: [wrong] };
    expect(RolloutList.parse(list).items).toStrictEqual([rollout]);
  });
});

test("Standard Schema takes the options of check() as libraryOptions", () => {
  const { validate } = Deployment["~standard"];
  const misspelt = { ...deployment, spce: {} };
  expect(validate(misspelt).issues).toHaveLength(1);
  expect(validate(misspelt, { libraryOptions: { unknownFields: "ignore" } }).issues).toBeUndefined();
  expect(validate({ ...deployment, status: null }).value).not.toHaveProperty("status");
});
