import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { toYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { getLanguageService } from "yaml-language-server";
import { autoDetectCustomResource } from "yaml-language-server/out/server/src/languageservice/services/k8sSchemaUtil.js";
import { crd, kiln, object, string } from "./support/crds.js";
import { configMap, deployment, pod, rollout } from "./support/objects.js";
import { SNAPSHOTS, scratchFolder } from "./support/paths.js";
import { generate } from "./support/programs.js";
import { jsonSchemasIn, schemaPath, underAjv } from "./support/schemas.js";
import { KILN_CASES, KILN_CRD, SHIPPED_CASES } from "./support/shape-cases.js";

function schemasOf(folder, documents, ...options) {
  expect(generate(folder, documents, "--target", "json-schema", ...options).status).toBe(0);
  return join(folder, "out");
}

/** Level "schema" must say the same. */
function expectVerdicts(passes, rows, options = {}) {
  for (const [manifest, fault] of rows) {
    const isSound = check(manifest, { ...options, level: "schema" }).every(({ severity }) => severity !== "error");
    expect([passes(manifest), isSound], JSON.stringify(manifest)).toEqual([!fault, !fault]);
  }
}

describe("the shipped kinds", () => {
  const folder = scratchFolder(afterAll);
  let out = "";
  beforeAll(() => {
    out = schemasOf(folder, [], "--shipped");
  });

  test("each have a file where kubeconform looks, which refers to no other", () => {
    const kinds = SNAPSHOTS.flatMap(({ types }) => Object.values(types)).flatMap(({ kind }) => kind ?? []);
    expect(kinds.map(schemaPath)).toEqual(expect.arrayContaining(["v1/pod_v1.json", "apps/deployment_v1.json"]));
    for (const kind of kinds) {
      const text = readFileSync(join(out, schemaPath(kind)), "utf8");
      const known = Object.keys(JSON.parse(text).definitions).map((name) => `#/definitions/${name}`);
      expect([...text.matchAll(/"\$ref": ?"([^"]*)"/g)].filter(([, ref]) => !known.includes(ref))).toEqual([]);
    }
  });

  test("of OpenShift also have one where yaml-language-server looks", () => {
    const path = autoDetectCustomResource({ group: "apps.openshift.io", version: "v1", kind: "DeploymentConfig" }, out);
    expect(JSON.parse(readFileSync(path, "utf8")).title).toBe("DeploymentConfig");
  });

  test("get their verdicts from a stock Ajv", () => expectVerdicts(jsonSchemasIn(out), SHIPPED_CASES));

  test("are checked and described by yaml-language-server, through all.json", async () => {
    const service = getLanguageService({
      schemaRequestService: async (uri) => readFileSync(new URL(uri), "utf8"),
      workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
    });
    service.configure({ validate: true, hover: true });
    const misspelt = { ...configMap, date: {} };
    const unknown = { apiVersion: "pottery.example/v1", kind: "Kiln" };
    const list = { apiVersion: "v1", kind: "List", items: [pod, { ...pod, kind: "Pot" }] };
    const modeline = `# yaml-language-server: $schema=${pathToFileURL(join(out, "all.json"))}\n`;
    const text = [deployment, misspelt, unknown, list].map((manifest) => modeline + toYaml(manifest)).join("---\n");
    const document = TextDocument.create("file:///web.yaml", "yaml", 1, text);

    const marks = await service.doValidation(document, false);
    expect(marks.map(({ range }) => document.getText(range))).toEqual(["date", "Pot"]);
    const hover = await service.doHover(document, document.positionAt(text.indexOf("image:") + 1));
    expect(hover.contents.value).toMatch(/image name/i);
  });
});

test("--kubernetes-version leaves out the fields of later releases", () => {
  const out = schemasOf(scratchFolder(onTestFinished), [], "--shipped", "--kubernetes-version", "1.31");
  const later = { ...pod, spec: { ...pod.spec, hostnameOverride: "a" } };
  expectVerdicts(jsonSchemasIn(out), [[pod], [later, "spec.hostnameOverride"]], { kubernetesVersion: "1.31" });
});

test("beside --shipped, OpenAPI's own account of a built-in type is left out", () => {
  const openApi = { swagger: "2.0", definitions: { "io.k8s.api.core.v1.PodSpec": object({}) } };
  expect(jsonSchemasIn(schemasOf(scratchFolder(onTestFinished), [openApi], "--shipped", "-"))(pod)).toBe(true);
});

describe("a user's CRD", () => {
  test("keeps its keywords, in the kind's file and in all.json", async () => {
    const out = schemasOf(scratchFolder(onTestFinished), [KILN_CRD]);
    const kinds = await compileCrds([KILN_CRD]);
    // Ajv leaves patterns to JavaScript, which backtracks.
    const rows = KILN_CASES.filter(([{ spec }]) => !spec.slow);
    expectVerdicts(jsonSchemasIn(out), rows, { kinds });
    expectVerdicts(underAjv(join(out, "all.json")), rows, { kinds });
  });

  test("joins the shipped kinds, and wins over one of the same name", () => {
    const ownRollout = crd(object({ heat: string }), { kind: "Rollout", group: "argoproj.io", versions: ["v1alpha1"] });
    const out = schemasOf(scratchFolder(onTestFinished), [KILN_CRD, ownRollout], "--shipped", "-");
    const manifests = [pod, { ...pod, spec: 1 }, kiln({}), kiln(1), { ...rollout, spec: { heat: "" } }, rollout];
    for (const passes of [jsonSchemasIn(out), underAjv(join(out, "all.json"))]) {
      expect(manifests.map((manifest) => passes(manifest))).toEqual([true, false, true, false, true, false]);
    }
  });

  test("keeps its descriptions, and fields that are named like keywords", () => {
    const names = ["properties", "description", "$ref", "required"];
    const fields = Object.fromEntries(names.map((name) => [name, { ...string, description: `About ${name}` }]));
    const out = schemasOf(scratchFolder(onTestFinished), [crd(object(fields))]);
    const passes = jsonSchemasIn(out);
    for (const name of names) {
      expect([passes(kiln({ [name]: "" })), passes(kiln({ [name]: 1 }))]).toEqual([true, false]);
      expect(readFileSync(join(out, "pottery.example/kiln_v1.json"), "utf8")).toContain(`About ${name}`);
    }
  });
});
