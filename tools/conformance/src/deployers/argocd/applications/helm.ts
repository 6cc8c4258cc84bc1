// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Argo CD's variables.
import { toYaml } from "@kubekinds/yaml";
import type { Draft, Options } from "./draft.js";

/** It shows all that the chart was given. */
export const SEEN = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ .Chart.Name }}
data:
  values: {{ toJson .Values | quote }}
  release: {{ list .Release.Namespace .Release.IsInstall .Release.Service | toJson | quote }}
  version: {{ printf "%s.%s" .Capabilities.KubeVersion.Major .Capabilities.KubeVersion.Minor | quote }}
  apis: "{{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }} {{ .Capabilities.APIVersions.Has "example.test/v1" }}"
  found: {{ lookup "v1" "Namespace" "" "default" | len | quote }}
  needed: {{ required "give a tier" .Values.tier | quote }}
`;
const TEST = `apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}-{{ .Chart.Name }}-test
  annotations: {helm.sh/hook: test}
`;
const SCHEMA = { properties: { replicas: { type: "integer" } } };
const PARAMETERS = [
  ...["replicas=3", "image.tag=1.10", "on=true", "hosts={a,b}", "words=a,b", "escaped=a\\,b", "gone=null", "empty="],
  ...["list[1].name=x", "notes.example\\.test/a=b", "app=$ARGOCD_APP_NAME", "at=${ARGOCD_APP_REVISION_SHORT_8}x"],
  ...[
    "from=$ARGOCD_APP_SOURCE_REPO_URL#$ARGOCD_APP_SOURCE_TARGET_REVISION",
    "price=$$1 $2 ${} $UNSET.",
    "image.tag=last",
  ],
];

/** Each gives options that go over the sound ones. */
const FAULTY_OPTIONS: Record<string, Options> = {
  "a missing values file": { valueFiles: ["values-absent.yaml"], ignoreMissingValueFiles: false },
  "a glob that matches nothing": { valueFiles: ["absent/*.yaml"], ignoreMissingValueFiles: false },
  "values outside the repository": { valueFiles: ["../../../../../values.yaml"], ignoreMissingValueFiles: true },
  "values from a file URL": { valueFiles: ["file:///values.yaml"] },
  "a ref that no source has": { valueFiles: ["$absent/values.yaml"], ignoreMissingValueFiles: false },
  "values that do not parse": { values: "a: [\n", valuesObject: undefined },
  "values that are a list": { values: "- a\n", valuesObject: undefined },
  "a value that the schema refuses": { parameters: [{ name: "replicas", value: "many" }], skipSchemaValidation: false },
  "a required value removed": { parameters: [{ name: "tier", value: "null" }] },
  "a parameter that does not parse": { parameters: [{ name: "list[x]", value: "a" }] },
  "a missing file parameter": { fileParameters: [{ name: "script", path: "absent.sh" }] },
  "a release name in capitals": { releaseName: "My_Release" },
  "a long release name": { releaseName: "a".repeat(54) },
  "a version of Kubernetes that is none": { kubeVersion: "latest" },
  "helm 2": { version: "v2" },
};

export const HELM_MISTAKES: string[] = Object.keys(FAULTY_OPTIONS);

function crdOf(name: string): Options {
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = {
    group: `${name}.example.test`,
    scope: "Namespaced",
    names: { kind: "Thing", plural: "things" },
    versions,
  };
  const metadata = { name: `things.${spec.group}` };
  return { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", metadata, spec };
}

/** Writes a chart, and values in and beside it. `ref` is that of another source of the same repository. */
export function helmSource(draft: Draft, folder: string, ref: string | undefined, isPublished: boolean): Options {
  const name = draft.name();
  const faulty = Object.entries(FAULTY_OPTIONS).find(([mistake]) => draft.errs(mistake))?.[1];
  const values = (from: string): Options => ({
    ...{ last: from, [from.replace(/\W/g, "_")]: true },
    image: draft.maybe(0.5, { tag: from }),
    list: draft.maybe(0.3, [{ name: from }, { size: 1.5 }]),
    replicas: draft.maybe(0.3, 2),
  });
  draft.write(`${folder}/Chart.yaml`, { apiVersion: "v2", name, version: "1.2.3" });
  draft.write(`${folder}/values.yaml`, { ...values("defaults"), tier: "web", gone: "here" });
  draft.files[`${folder}/templates/seen.yaml`] = SEEN;
  draft.files[`${folder}/templates/object.yaml`] = toYaml(draft.object());
  draft.files[`${folder}/script.sh`] = '{ echo "a,b" \\\n  $HOME; }\n';
  if (draft.random.chance(0.4)) draft.files[`${folder}/templates/tests/test.yaml`] = TEST;
  if (draft.random.chance(0.3)) draft.files[`${folder}/crds/things.yaml`] = toYaml(crdOf(name));
  if (faulty || draft.random.chance(0.3)) draft.files[`${folder}/values.schema.json`] = JSON.stringify(SCHEMA);
  if (draft.random.chance(0.2)) {
    draft.write(`${folder}/charts/sub/Chart.yaml`, { apiVersion: "v2", name: "sub", version: "1.0.0" });
    draft.files[`${folder}/charts/sub/values.yaml`] = "tier: sub\n";
    draft.files[`${folder}/charts/sub/templates/seen.yaml`] = SEEN;
  }
  for (const file of [
    "prod.yaml",
    "env/a.yaml",
    "env/b/c.yaml",
    "env/z.yaml",
    "env/.d.yaml",
    "../near.yaml",
    "shop.yaml",
  ])
    draft.write(`${folder}/${file}`.replace(/[^/]+\/\.\.\//, ""), values(file));
  draft.write(`settings/${name}.yaml`, values("settings"));
  const ignoreMissingValueFiles = draft.maybe(0.4, true);
  const valueFiles = draft.some(
    ...["prod.yaml", "./prod.yaml", "values.yaml", "env/a.yaml"],
    ...(isPublished ? ["/shop.yaml"] : ["../near.yaml", `/settings/${name}.yaml`]),
    draft.one("env/*.yaml", "env/**/*.yaml", "env/[a-m].yaml", "**/?.yaml", "env/{z,a}.y*ml"),
    ...(ignoreMissingValueFiles ? ["absent.yaml", "absent/*.yaml", "./$ARGOCD_APP_NAMESPACE.yaml"] : []),
    ...(ref ? [`$${ref}/settings/${name}.yaml`, `$${ref}/${folder}/env/*.yaml`] : []),
  );
  const skipSchemaValidation = draft.maybe(0.2, true);
  const parameters = draft.some(...PARAMETERS).map((parameter) => {
    const [name = "", value] = parameter.split(/=(.*)/);
    return { name, value, forceString: draft.maybe(name !== "replicas" || skipSchemaValidation ? 0.3 : 0, true) };
  });
  const script = draft.one(
    "script.sh",
    `${isPublished ? "" : `/${folder}`}/script.sh`,
    ref ? `$${ref}/${folder}/script.sh` : "./script.sh",
  );
  const helm = {
    valueFiles: draft.maybe(0.7, valueFiles),
    values: draft.maybe(0.4, toYaml(JSON.parse(JSON.stringify({ ...values("text"), gone: draft.maybe(0.3, null) })))),
    valuesObject: draft.maybe(0.4, draft.one(values("object"), values("object"), {})),
    parameters: draft.maybe(0.5, parameters),
    fileParameters: draft.maybe(0.2, [{ name: draft.one("script", "image.tag", "files.run\\.sh"), path: script }]),
    releaseName: draft.maybe(0.4, draft.name()),
    namespace: draft.maybe(0.2, "released"),
    kubeVersion: draft.maybe(0.2, draft.one("1.29", "v1.30.2", "1.31.0-eks-1", "v1.28.3+k3s1")),
    apiVersions: draft.maybe(0.2, draft.some("example.test/v1", "other.test/v1/Thing")),
    skipCrds: draft.maybe(0.3, true),
    skipTests: draft.maybe(0.3, true),
    version: draft.maybe(0.1, "v3"),
    ...{ ignoreMissingValueFiles, skipSchemaValidation },
  };
  return { helm: faulty ? { ...helm, ...faulty } : draft.maybe(0.9, helm) };
}
