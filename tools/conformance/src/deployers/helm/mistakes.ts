// What people get wrong. The real program says whether each is refused.
import { crdOf, customObject, type Draft, one, showing } from "./draft.js";

const template =
  (text: string) =>
  ({ files }: Draft): void => {
    files["templates/added.yaml"] = text;
  };

const edit =
  (old: string | RegExp, text: string) =>
  ({ files }: Draft): void => {
    files["templates/deployment.yaml"] = String(files["templates/deployment.yaml"]).replace(old, text);
  };

const value =
  (values: Draft["given"]) =>
  ({ given }: Draft): void =>
    void Object.assign(given, values);

export const OF_VALUES: Record<string, (draft: Draft) => void> = {
  "a count that is a word": value({ replicas: "two" }),
  "a count over the chart's limits": value({ replicas: 60 }),
  "a count over its schema's limit": value({ replicas: 30 }),
  "a negative count": value({ replicas: -1 }),
  "no quantity": value({ resources: { limits: { memory: "4GB" } } }),
  "a request over the limit": value({ resources: { requests: { cpu: 2 } } }),
  "a port out of range": value({ port: 80800 }),
  "a required value is removed": value({ image: { tag: null } }),
  "a map is removed": value({ image: null }),
  "a text for a map": value({ image: "example.com/app:1" }),
  "a misspelt value": value({ image: { tga: "2" } }),
  "an annotation that is no text": value({ podAnnotations: { scrape: true } }),
  "a name in capitals": value({ fullnameOverride: "Web" }),
  "a value that breaks the YAML": value({ port: "80: http: x" }),
  "a subchart's value of the wrong type": value({ cache: { size: "big" }, mycache: { size: "big" } }),
  "a custom resource's value of the wrong type": value({ heat: "hot" }),
};

export const OF_CHARTS: Record<string, (draft: Draft) => void> = {
  "an action that is not closed": edit("{{- end }}", ""),
  "a function that does not exist": edit("toYaml", "toYAML"),
  "a template that does not exist": edit('"app.name"', '"app.nmae"'),
  "values in lower case": edit(".Values.image.repository", ".values.image.repository"),
  "a wrong indent": edit("nindent 12", "nindent 8"),
  "a selector that matches nothing": edit(/matchLabels: .*/, "matchLabels: {app: other}"),
  "a removed API": edit("apps/v1", "extensions/v1beta1"),
  "no apiVersion": edit("apiVersion: apps/v1\n", ""),
  "no kind": edit("kind: Deployment\n", ""),
  "no name": template("apiVersion: v1\nkind: ConfigMap\nmetadata: {labels: {a: b}}\n"),
  "a document that is a text": template("Thank you for installing\n"),
  "a document with no type": template("data: {a: b}\n"),
  "a hook that the server refuses": template(showing("Hook", ["1"], "  annotations: {helm.sh/hook: pre-install}\n")),
  "a hook weight that is a number": template(
    showing("hook", ["1"], "  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: 1}\n"),
  ),
  "notes that fail": ({ files }) => {
    files["templates/NOTES.txt"] = '{{ include "app.absent" . }}';
  },
  "a newer Kubernetes is needed": ({ metadata }) => {
    metadata.kubeVersion = ">=1.99.0";
  },
  "a version that is none": ({ metadata, random }) => {
    metadata.version = one(random, "latest", "");
  },
  "a dependency is missing": ({ dependencies }) => void dependencies.push({ name: "absent", version: "1.0.0" }),
  "a linked dependency is missing": ({ dependencies }) =>
    void dependencies.push({ name: "gone", version: "1.0.0", repository: "file://../gone" }),
  "a dependency of another version": ({ dependencies }) =>
    void Object.assign(dependencies[0] ?? {}, { version: "9.0.0" }),
  "a .helmignore as git would read it": ({ files, random }) => {
    files[".helmignore"] = `${files[".helmignore"] ?? ""}\n${one(random, "**/*.md", "!README.md")}\n`;
  },
  "a schema that is no JSON": ({ files }) => {
    files["values.schema.json"] = '{"type": "object",}';
  },
  "a templated CRD beside its object": (draft) => {
    draft.files["templates/added.yaml"] = `${crdOf(draft.id, "Well", {})}---\n${customObject(draft.id, "Well", "{}")}`;
    draft.hasLateCrds = true;
  },
};

/** helm-controller has a helm of its own, and builds dependencies in memory, so a HelmRelease would not fail on these. */
export const OF_THE_COMMAND: Record<string, (draft: Draft) => void> = {
  "one object twice": template(`${showing("twice", ["1"])}---\n${showing("twice", ["2"])}`),
  "archives are ignored": ({ files }) => {
    files[".helmignore"] = `${files[".helmignore"] ?? ""}\n*.tgz\n`;
  },
};

export const OF_UPGRADES: Record<string, (draft: Draft) => void> = {
  "a selector changes": ({ files, changed }) => {
    changed["templates/_helpers.tpl"] = String(files["templates/_helpers.tpl"]).replace("/instance:", "/release:");
  },
  "an immutable Secret changes": template(
    "apiVersion: v1\nkind: Secret\nmetadata: {name: fixed}\nimmutable: true\ndata: {a: {{ .Chart.Version | b64enc }}}\n",
  ),
  "a Job changes": template(
    "apiVersion: batch/v1\nkind: Job\nmetadata: {name: once}\nspec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: 'a:{{ .Chart.Version }}'}]}}}\n",
  ),
  "a Job changes, under a new name": template(
    "apiVersion: batch/v1\nkind: Job\nmetadata: {name: once-{{ .Release.Revision }}}\nspec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: 'a:{{ .Chart.Version }}'}]}}}\n",
  ),
  "a CRD in crds/ changes a type": (draft) => {
    const { id, files, changed } = draft;
    files["crds/lamp.yaml"] = crdOf(id, "Lamp", { power: { type: "integer" } });
    changed["crds/lamp.yaml"] = crdOf(id, "Lamp", { power: { type: "string" } });
    changed["templates/lamp.yaml"] = customObject(id, "Lamp", "{power: 40W}");
    draft.hasLateCrds = true;
  },
  "a CRD is new in crds/": (draft) => {
    draft.changed["crds/lamp.yaml"] = crdOf(draft.id, "Lamp", {});
    draft.changed["templates/lamp.yaml"] = customObject(draft.id, "Lamp", "{}");
    draft.hasLateCrds = true;
  },
};
