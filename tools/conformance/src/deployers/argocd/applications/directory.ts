import type { Draft, Options } from "./draft.js";

const FAULTY_FILES: Record<string, (draft: Draft) => [name: string, text: string]> = {
  "broken YAML": () => ["broken.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n data: {}\n"],
  "a misspelt kind key": () => ["typo.yaml", "apiVersion: v1\nKind: Service\nmetadata: {name: a}\n# kind: Service\n"],
  "notes after a manifest": (draft) => ["notes.yaml", `${JSON.stringify(draft.object())}\n---\nowner: team\n`],
  "JSON that is no manifest": (draft) => ["package.json", draft.one('{"name": "tools"}', "[1]", "", "{")],
  "two objects in JSON": (draft) => ["two.json", JSON.stringify(draft.object()) + JSON.stringify(draft.object())],
  "YAML in a JSON file": () => ["yaml.json", "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: a}\n"],
  "an annotation that is no string": (draft) => [
    "wave.yaml",
    `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: a\n  annotations: {wave: ${draft.one("1", "true", "null")}}\n`,
  ],
  "an item with no kind": () => [
    "list.yaml",
    "apiVersion: v1\nkind: ServiceAccountList\nitems:\n- metadata: {name: a}\n",
  ],
  "a template": () => ["t.yaml", "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: {{ .Values.name }}\n"],
};

export const DIRECTORY_MISTAKES: string[] = Object.keys(FAULTY_FILES);

const GLOBS = [
  ...["*.yaml", "*.y*ml", "{*.yaml,*.json}", "{one.yaml,sub/*}", "sub/*", "**/*.yaml", "*/deep/*", "?ne.yaml", "sub"],
  ...["[a-o]*", "[!o]*", "{one.yaml}", "./one.yaml", "{*.json, *.yml}", "*.{yml,json}", "**", "sub/**/*.yaml", "[o"],
];

/** Fills a folder with plain manifests, among other files. */
export function directorySource(draft: Draft, folder: string): Options {
  const objects = (): unknown[] => Array.from({ length: 1 + draft.random.below(3) }, () => draft.object());
  const repeated = draft.name();
  const map = (from: string): unknown => ({
    ...{ apiVersion: "v1", kind: "ConfigMap" },
    ...{ metadata: { name: repeated }, data: { from } },
  });
  draft.write(`${folder}/one.yaml`, ...objects(), ...draft.some(map("one")));
  for (const name of draft.some(
    "two.yml",
    "sub/three.yaml",
    "sub/deep/four.yaml",
    "sub.yaml",
    ".hidden.yaml",
    "Z.yaml",
  ))
    draft.write(`${folder}/${name}`, ...objects(), ...draft.some(map(name)));
  const others: [string, ...unknown[]][] = [
    ["list.yml", { apiVersion: "v1", kind: "List", items: objects() }],
    ["none.yaml", { apiVersion: "v1", kind: draft.one("List", "ConfigMapList"), items: draft.one(null, []) }],
    ["values.yaml", draft.one<unknown>({ replicas: 2 }, ["a"], "plain words\n", "a: [\n")],
    ["empty.yaml", ""],
    ["UPPER.YAML", draft.object()],
    ["old.yaml.bak", draft.object()],
    [
      "skipped.yaml",
      "# +argocd:skip-file-rendering\n",
      draft.one<unknown>(draft.object(), "kind: {{ apiVersion: metadata:\n"),
    ],
    ["twice.yaml", `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${draft.name()}}\ndata: {a: b, a: c}\n`],
  ];
  for (const [name, ...documents] of draft.some(...others)) draft.write(`${folder}/${name}`, ...documents);
  for (const name of draft.some("five.json", "sub/six.json"))
    draft.files[`${folder}/${name}`] = JSON.stringify(draft.object(), null, draft.one("", "\t", "  "));
  for (const [mistake, make] of Object.entries(FAULTY_FILES)) {
    if (!draft.errs(mistake)) continue;
    const [name, text] = make(draft);
    draft.files[`${folder}/${name}`] = text;
  }
  const [include, exclude] = [draft.maybe(0.35, draft.one(...GLOBS)), draft.maybe(0.35, draft.one(...GLOBS))];
  return { directory: draft.maybe(0.75, { recurse: draft.one(true, true, false, undefined), include, exclude }) };
}
