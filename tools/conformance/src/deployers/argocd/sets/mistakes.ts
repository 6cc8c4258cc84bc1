// What people get wrong in an ApplicationSet. Each gives a field of the spec, and the value that it is set to.
import type { Json, JsonObject, Path } from "../../../json.js";
import { BROKEN_ACTIONS, one } from "./expressions.js";
import { REMOTE, type Scene, tag } from "./generators.js";

const TWO: JsonObject = { list: { elements: [{ a: "x" }, { a: "y" }] } };
const NOTE = ["template", "metadata", "annotations", "mistake"];
const inGit = (body: JsonObject): JsonObject => ({ git: { repoURL: REMOTE, revision: "HEAD", ...body } });
const matrixOf = (...generators: Json[]): JsonObject => ({ matrix: { generators } });

export const MISTAKES: Record<string, (scene: Scene) => [Path, Json | undefined]> = {
  "one name for all": () => [["template", "metadata", "name"], "same"],
  "no name": () => [["template", "metadata", "name"], undefined],
  "a misspelt parameter in the name": (scene) => [["template", "metadata", "name"], tag(scene, "nmae")],
  "a misspelt parameter in a label": (scene) => [["template", "metadata", "labels", "team"], tag(scene, "taem")],
  "a bad label": ({ random }) => [["template", "metadata", "labels"], one<Json>(random, { a: "b/c" }, { "a b": "c" })],
  "a misspelt parameter in the path": (scene) => [["template", "spec", "source", "path"], tag(scene, "pth")],
  "the other syntax": ({ isGo }) => [["goTemplate"], !isGo],
  "a broken action": ({ random }) => [NOTE, one(random, ...BROKEN_ACTIONS)],
  "another broken action": ({ random }) => [NOTE, one(random, ...BROKEN_ACTIONS)],
  "an unknown option": () => [["goTemplateOptions"], ["missingKey=error"]],
  "no project": () => [["template", "spec", "project"], ""],
  "a bad destination": (scene) => [
    ["template", "spec", "destination"],
    one<Json>(
      scene.random,
      { namespace: "a" },
      { name: "in-cluster", server: "https://kubernetes.default.svc" },
      { server: tag(scene, "ulr") },
    ),
  ],
  "a bad patch": ({ random }) => [
    ["templatePatch"],
    one(
      random,
      "spec:\n  a: [",
      "- a",
      "metadata: {labels: {a: 1}}",
      "{spec: {}}",
      'spec: {syncPolicy: {automated: {prune: "true"}}}',
      "spec: {source: {helm: {valueFiles: a}}}",
    ),
  ],
  "a bad generator": ({ random }) => [
    ["generators", 0],
    one<Json>(
      random,
      { list: { elements: [{ a: 1 }] } },
      { list: { elements: [], elementsYaml: "a: b" } },
      matrixOf(TWO),
      matrixOf(TWO, TWO, TWO),
      matrixOf(TWO, TWO),
      matrixOf(TWO, matrixOf(TWO, matrixOf(TWO, TWO))),
      { merge: { mergeKeys: [], generators: [TWO, TWO] } },
      { merge: { mergeKeys: ["b"], generators: [TWO, TWO] } },
      inGit({}),
      inGit({ files: [{ path: "../*.yaml" }] }),
      inGit({ files: [{ path: "*.md" }] }),
    ),
  ],
  "a bad selector": ({ random }) => [
    ["generators", 0, "selector", "matchExpressions"],
    [
      one<Json>(
        random,
        { key: "a", operator: "In" },
        { key: "a", operator: "in", values: ["b"] },
        { key: "path[0]", operator: "Exists" },
      ),
    ],
  ],
};
