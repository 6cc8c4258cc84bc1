import { findManifests } from "@kubekinds/repository/internal";
import { expect, test } from "vitest";
import { configMap, emptyContext } from "../../test/run-cli.js";
import { validateTexts } from "./validate-texts.js";

async function run(inputs, options = {}) {
  const resources = [];
  for await (const { resource } of validateTexts(inputs, { ...emptyContext(), ...options })) resources.push(resource);
  return resources;
}

const widget = (name) => `apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: ${name}}\n`;

test("a source of kinds is asked once for each kind", async () => {
  const asked = [];
  const source = {
    async find(type) {
      asked.push(type.kind);
      return type.kind === "Widget" ? { ...type, check: () => [] } : undefined;
    },
  };
  const text = [widget("a"), configMap("c"), widget("b")].join("---\n");
  const resources = await run([{ name: "a.yaml", text }], emptyContext([source]));
  expect(asked).toEqual(["Widget", "ConfigMap"]);
  expect(resources.map(({ status }) => status)).toEqual(["valid", "valid", "valid"]);
});

test.each([
  [false, []],
  [
    true,
    [{ line: 4, column: 18, related: { file: "a.yaml", line: 3, column: 18, name: "a", field: "metadata.name" } }],
  ],
])("an issue may name an object of another text (together: %s)", async (together, issues) => {
  const inputs = [
    { name: "a.yaml", text: configMap("a") },
    { name: "b.yaml", text: `# again\n${configMap("a")}` },
  ];
  expect(await run(inputs, { together })).toMatchObject([{ issues: [] }, { issues }]);
});

test("the issues of rendered output stand in its sources", async () => {
  const [base] = findManifests({ name: "base.yaml", text: `# base\n${configMap("a")}` });
  const [patch] = findManifests({ name: "patch.yaml", text: configMap("a", "\ndata: {x: 1}") });
  const trace = ({ reference }, path) =>
    reference.name === "b" ? { file: "templates/b.yaml" } : { manifest: path[0] === "data" ? patch : base, path };
  const text = `${configMap("a", "data:\n  x: 1\n")}---\n${configMap("b", "x: 1")}`;
  expect(await run([{ name: "prod", text, trace }])).toMatchObject([
    { file: "base.yaml", line: 2, root: "prod", issues: [{ file: "patch.yaml", line: 5, column: 11 }] },
    { file: "templates/b.yaml", line: 1, issues: [{ field: "x", line: 1 }] },
  ]);
});
