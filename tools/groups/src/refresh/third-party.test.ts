import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readSnapshots } from "../workspace.js";
import { parseProject } from "./project.js";
import { refreshProject } from "./third-party.js";

const crd = (kind, group, versions, properties) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  spec: {
    group,
    scope: "Namespaced",
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: versions.map((name) => ({
      name,
      served: true,
      schema: { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } },
    })),
  },
});

function folderWith(...crds) {
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "crds.yaml"), crds.map((each) => JSON.stringify(each)).join("\n---\n"));
  return folder;
}

const manifest = (rest) => `title: Bakery\nrepository: example/bakery\npath: crds\nembeddedPods: patch\n${rest}`;
const refresh = (rest, ...folders) =>
  refreshProject(parseProject(manifest(rest), "bakery.yaml"), folders, readSnapshots());
const size = { size: { type: "integer", description: "Upstream's words" } };

test("a package holds the group-versions that the manifest lists, each as an entry", async () => {
  const groups = await refresh(
    "versions: [v1.0.0]\npackages: { bakery: [ovens.example/v1, ovens.example/v2], mills: [mills.example/v1] }",
    folderWith(
      crd("Oven", "ovens.example", ["v1alpha1", "v1", "v2"], size),
      crd("Mill", "mills.example", ["v1"], size),
    ),
  );
  expect(groups.map(({ name, embeddedPods }) => [name, embeddedPods])).toEqual([
    ["mills", "patch"],
    ["bakery/ovens.example/v1", "patch"],
    ["bakery/ovens.example/v2", "patch"],
  ]);
  expect(JSON.stringify(groups)).not.toContain("Upstream's words");
});

test("a field is marked with the version that added it", async () => {
  const steam = { ...size, steam: { type: "boolean" } };
  const [{ types, origins }] = await refresh(
    "versions: [v1.0.0, v1.1.0-rc1, v1.2.0]\npackages: { bakery: [ovens.example/v1] }",
    ...[size, steam, steam].map((properties) => folderWith(crd("Oven", "ovens.example", ["v1"], properties))),
  );
  expect(types.OvenSpec.properties).toEqual({
    size: { type: "integer" },
    steam: { type: "boolean", addedIn: "Bakery 1.1" },
  });
  expect(origins.map(({ origin }) => origin)).toContain("example/bakery v1.2.0, crds");
});

test("a listed group-version that the files lack is an error", async () => {
  const folder = folderWith(crd("Oven", "ovens.example", ["v1"], size));
  await expect(refresh("versions: [v1.0.0]\npackages: { bakery: [ovens.example/v2] }", folder)).rejects.toThrow(
    "nothing of ovens.example/v2",
  );
});

test("a manifest must say what becomes of embedded pods", () => {
  const text = manifest("versions: [v1]\npackages: {}");
  expect(() => parseProject(text.replace("embeddedPods: patch\n", ""), "bakery.yaml")).toThrow(
    "state its embeddedPods",
  );
  expect(() => parseProject(text.replace("patch", "whole"), "bakery.yaml")).toThrow("complete or patch");
});
