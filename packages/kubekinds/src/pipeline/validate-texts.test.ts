import { expect, test } from "vitest";
import { configMap } from "../../test/run-cli.js";
import { findSubjects } from "./objects/find-subjects.js";
import { validateTexts } from "./validate-texts.js";

async function run(inputs, options = {}) {
  const resources = [];
  for await (const { resource } of validateTexts(inputs, options)) resources.push(resource);
  return resources;
}

const issueAt = (...path) => ({ path, field: path.join("."), code: "invalid", message: "m", severity: "error" });
const widget = (name) => `apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: ${name}}\n`;

test("a source of kinds is asked once for each kind, and a kind gets its previous object", async () => {
  const asked = [];
  const check = (_, { previous }) => (previous ? [issueAt("metadata", previous.field)] : []);
  const source = {
    async find(apiVersion, kind) {
      asked.push(kind);
      return kind === "Widget" ? [{ apiVersion, kind, check }] : undefined;
    },
  };
  const previous = (_, { identity }) => (identity.name === "b" ? { field: "name" } : undefined);
  const text = [widget("a"), configMap("c"), widget("b")].join("---\n");
  const resources = await run([{ name: "a.yaml", text }], { kindSources: [source], previous });
  expect(asked).toEqual(["Widget", "ConfigMap"]);
  expect(resources.map(({ status }) => status)).toEqual(["valid", "valid", "invalid"]);
});

test.each([
  [false, []],
  [
    true,
    [{ line: 3, column: 18, related: { file: "b.yaml", line: 4, column: 18, name: "a", field: "metadata.name" } }],
  ],
])("a set's issue may name a later object (together: %s)", async (together, issues) => {
  const openSet = () => {
    const subjects = [];
    const path = ["metadata", "name"];
    return {
      add: (_, subject) => void subjects.push(subject),
      finish() {
        const [subject, other] = subjects.filter((member) => member.read().metadata.name === "a");
        return other ? [{ subject, issue: issueAt(...path), related: { subject: other, path } }] : [];
      },
    };
  };
  const inputs = [
    { name: "a.yaml", text: configMap("a") },
    { name: "b.yaml", text: `# again\n${configMap("a")}` },
  ];
  expect(await run(inputs, { openSet, together })).toMatchObject([{ issues }, { issues: [] }]);
});

test("the issues of rendered output stand in its sources", async () => {
  const [base] = findSubjects({ name: "base.yaml", text: `# base\n${configMap("a")}` });
  const [patch] = findSubjects({ name: "patch.yaml", text: configMap("a", "\ndata: {x: 1}") });
  const trace = ({ identity }, path) =>
    identity.name === "b" ? { file: "templates/b.yaml" } : { subject: path[0] === "data" ? patch : base, path };
  const text = `${configMap("a", "data:\n  x: 1\n")}---\n${configMap("b", "x: 1")}`;
  expect(await run([{ name: "prod", text, trace }])).toMatchObject([
    { file: "base.yaml", line: 2, root: "prod", issues: [{ file: "patch.yaml", line: 5, column: 11 }] },
    { file: "templates/b.yaml", line: 1, issues: [{ field: "x", line: 1 }] },
  ]);
});
