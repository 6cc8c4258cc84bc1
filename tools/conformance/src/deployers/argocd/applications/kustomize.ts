// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Argo CD's variables.
import { toYaml } from "@kubekinds/yaml";
import { type Draft, deployment, type Options } from "./draft.js";
import { SEEN } from "./helm.js";

const WEB = "registry.example.test:5000/web";
const DIGEST = `sha256:${"1".repeat(64)}`;
const IMAGES = [
  ...[`${WEB}:2`, `${WEB}=mirror.example.test/web`, `${WEB}=mirror.example.test/web:3`, `${WEB}@${DIGEST}`],
  ...[`${WEB}=*:4`, `${WEB}=other:*`, `proxy:5@${DIGEST}`, "proxy=gate:$ARGOCD_APP_REVISION_SHORT", "absent:1"],
];

/** Each gives options that go over the sound ones. */
const FAULTY_OPTIONS: Record<string, (name: string) => Options> = {
  "an image with no tag": () => ({ images: ["proxy"] }),
  "replicas of nothing": () => ({ replicas: [{ name: "absent", count: 2 }] }),
  "a count that is no number": (name) => ({ replicas: [{ name, count: "two" }] }),
  "a label that is set already": () => ({ commonLabels: { team: "other" }, forceCommonLabels: false }),
  "an annotation that is set already": () => ({ commonAnnotations: { owner: "other" }, forceCommonAnnotations: false }),
  "templates with selectors": () => ({
    commonLabels: { a: "b" },
    labelIncludeTemplates: true,
    labelWithoutSelector: false,
  }),
  "a missing component": () => ({ components: ["../absent"], ignoreMissingComponents: false }),
  "a patch of nothing": () => ({ patches: [{ patch: toYaml(deployment("absent", "a")) }] }),
  "a patch of a missing field": () => ({
    patches: [{ target: { kind: "Deployment" }, patch: "- {op: remove, path: /spec/absent}\n" }],
  }),
  "a patch outside the folder": () => ({ patches: [{ path: "../loose.yaml" }] }),
  "a version that is not installed": () => ({ version: "v4.5.7" }),
};

export const KUSTOMIZE_MISTAKES: string[] = [
  ...Object.keys(FAULTY_OPTIONS),
  "a missing resource",
  "a file outside",
  "a chart",
];

/** Writes a base, a component and an overlay, which is `folder`. */
export function kustomizeSource(draft: Draft, folder: string): Options {
  const name = draft.name();
  const patch = (spec: Options): Options => ({ apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec });
  const beside = (path: string): string => folder.replace(/[^/]+$/, path);
  draft.write(beside("base/web.yaml"), deployment(name, `${WEB}:1`, "proxy"), draft.object());
  draft.write(beside("base/kustomization.yaml"), { resources: ["web.yaml"], namePrefix: draft.maybe(0.2, "b-") });
  draft.write(beside("loose.yaml"), patch({ paused: true }));
  draft.write(beside("extra/more.yaml"), draft.object());
  draft.write(beside("extra/kustomization.yaml"), {
    ...{ apiVersion: "kustomize.config.k8s.io/v1alpha1", kind: "Component", resources: ["more.yaml"] },
    patches: [{ target: { kind: "Deployment" }, patch: "- {op: add, path: /spec/minReadySeconds, value: 3}\n" }],
  });
  draft.write(`${folder}/slow.yaml`, patch({ minReadySeconds: 9 }));
  const resources = ["../base", ...(draft.errs("a missing resource") ? ["absent.yaml"] : [])];
  if (draft.errs("a file outside")) {
    draft.write(beside("outside.yaml"), draft.object());
    resources.push("../outside.yaml");
  }
  const faulty = Object.entries(FAULTY_OPTIONS).find(([mistake]) => draft.errs(mistake))?.[1](name);
  const often = faulty ? 0.9 : 0.35;
  // Only argocd-cm says whether these are mistakes, so a repository that has them has that too.
  const hasChart = draft.errs("a chart") || (!!draft.settings && draft.random.chance(0.3));
  if (hasChart || resources.includes("../outside.yaml") || faulty?.version || faulty?.patches) draft.settings ??= {};
  if (hasChart) {
    draft.write(`${folder}/charts/inner/Chart.yaml`, { apiVersion: "v2", name: "inner", version: "1.0.0" });
    draft.files[`${folder}/charts/inner/values.yaml`] = "tier: inner\n";
    draft.files[`${folder}/charts/inner/templates/seen.yaml`] = SEEN;
  }
  draft.write(
    `${folder}/${draft.one("kustomization.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization")}`,
    {
      [draft.one("resources", "resources", "resources", faulty || resources.length > 1 ? "resources" : "bases")]:
        resources,
      namePrefix: draft.maybe(0.3, "own-"),
      nameSuffix: draft.maybe(0.2, "-own"),
      namespace: draft.maybe(0.3, "own"),
      commonLabels: draft.maybe(often, { team: "shop" }),
      commonAnnotations: draft.maybe(often, { owner: "shop" }),
      labels: draft.some<Options>(
        { pairs: { team: "plain" } },
        { pairs: { tier: "pods" }, includeTemplates: true },
        { pairs: { zone: "all" }, includeSelectors: true },
      ),
      images: draft.some<Options>({ name: WEB, newName: "own/web", newTag: "9" }, { name: "proxy", newName: WEB }),
      replicas: draft.maybe(0.3, [{ name, count: 4 }]),
      components: draft.maybe(0.15, ["../extra"]),
      patches: draft.maybe(0.3, [{ patch: toYaml(patch({ minReadySeconds: 5 })) }]),
      helmCharts: hasChart ? [{ name: "inner", releaseName: name, namespace: "shop" }] : undefined,
      configMapGenerator: draft.maybe(0.3, [{ name: `${name}-settings`, literals: ["a=b"] }]),
    },
  );
  const [forceCommonLabels, forceCommonAnnotations, labelWithoutSelector, ignoreMissingComponents] = [1, 2, 3, 4].map(
    () => draft.maybe(0.4, true),
  );
  const labels = { env: draft.one("prod", "$ARGOCD_APP_NAME", "in-${ARGOCD_APP_NAMESPACE}-x", "$UNSET", '"quoted"') };
  const note = draft.one("a: b, c", "$ARGOCD_APP_SOURCE_PATH@$ARGOCD_APP_REVISION", "$$5 ${ARGOCD_APP_PROJECT_NAME} $");
  const kustomize = {
    namePrefix: draft.maybe(0.3, "app-"),
    nameSuffix: draft.maybe(0.3, "-app"),
    namespace: draft.maybe(0.3, "edited"),
    images: draft.maybe(0.5, draft.some(...IMAGES).slice(0, 2)),
    replicas: draft.maybe(0.3, [{ name, count: draft.one<unknown>(0, 3, "7") }]),
    commonLabels: draft.maybe(0.5, { ...labels, ...(forceCommonLabels && { team: "forced", tier: "forced" }) }),
    commonAnnotations: draft.maybe(0.4, { note, ...(forceCommonAnnotations && { owner: "forced" }) }),
    kubeVersion: draft.maybe(0.2, "1.30.1"),
    apiVersions: draft.maybe(0.2, ["example.test/v1"]),
    commonAnnotationsEnvsubst: draft.maybe(0.5, true),
    ...{ forceCommonLabels, forceCommonAnnotations, labelWithoutSelector, ignoreMissingComponents },
    labelIncludeTemplates: labelWithoutSelector && draft.maybe(0.5, true),
    components: draft.maybe(0.4, draft.some("../extra", ...(ignoreMissingComponents ? ["../absent"] : []))),
    patches: draft.maybe(
      0.4,
      draft.some<Options>(
        { path: "slow.yaml" },
        { patch: toYaml(patch({ minReadySeconds: 7, revisionHistoryLimit: 2 })) },
        { target: { kind: "Deployment", name }, patch: "- {op: replace, path: /spec/replicas, value: 6}\n" },
      ),
    ),
  };
  return { kustomize: faulty ? { ...kustomize, ...faulty } : draft.maybe(0.85, kustomize) };
}
