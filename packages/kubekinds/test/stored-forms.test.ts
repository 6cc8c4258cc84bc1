// What must hold of every kind in every release, those that no server is at hand for included.
import { readdirSync, readFileSync } from "node:fs";
import { loadYaml } from "@kubekinds/yaml";
import { check, merge, withDefaults } from "kubekinds";
import { describe, expect, test } from "vitest";

const FOLDER = new URL("../../../tools/conformance/examples/", import.meta.url);
const examples = readdirSync(FOLDER).flatMap((name) => loadYaml(readFileSync(new URL(name, FOLDER), "utf8")));

const refusals = (value, options) =>
  check(value, options)
    .filter(({ severity, source }) => severity === "error" && source === "apiserver")
    .map(({ field, message }) => `${value.kind} ${field}: ${message}`);

/** The server works them into a Pod's selectors once, and then takes neither the result nor the manifest again. */
const hasLabelKeys = (manifest) => manifest.kind === "Pod" && JSON.stringify(manifest).includes("matchLabelKeys");

describe.each(["1.31", "1.33", "1.36"])("in Kubernetes %s", (kubernetesVersion) => {
  const options = { kubernetesVersion };
  const valid = examples.filter(
    (example) => example.metadata?.name && !hasLabelKeys(example) && refusals(example, options).length === 0,
  );

  test("a valid manifest has a valid stored form", () => {
    expect(valid.length).toBeGreaterThan(80);
    expect(valid.flatMap((manifest) => refusals(withDefaults(manifest, options), options))).toEqual([]);
  });

  test("a stored form is its own", () => {
    const stored = examples
      .filter((example) => refusals(example, options).length === 0)
      .map((example) => withDefaults(example, options));
    for (const object of stored) expect(withDefaults(object, options)).toStrictEqual(object);
  });

  test.each(["server", "client"])("a manifest can be applied again, on the %s's side", (apply) => {
    expect(valid.flatMap((manifest) => refusals(manifest, { ...options, previous: manifest, apply }))).toEqual([]);
  });
});

test("merging a manifest into itself changes nothing", () => {
  for (const manifest of examples) expect(merge(manifest, manifest)).toEqual(manifest);
});
