// Generates a repository whose Applications deploy folders of it, directly or as apps of apps.
import { createHash } from "node:crypto";
import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../../explore/random.js";
import type { Repository } from "../../comparison.js";
import { PUBLISHED_URL } from "../published.js";
import { DIRECTORY_MISTAKES, directorySource } from "./directory.js";
import { Draft, type Options } from "./draft.js";
import { HELM_MISTAKES, helmSource } from "./helm.js";
import { KUSTOMIZE_MISTAKES, kustomizeSource } from "./kustomize.js";

const REPOSITORY = "https://git.example.test/team/deploy";
const BUILD_OPTIONS = ["--enable-helm", "--enable-helm --load-restrictor LoadRestrictionsNone"];
const SERVER = "https://kubernetes.default.svc";

/** Each gives fields that go over those of a sound source. */
const FAULTY_SOURCES: Record<string, (path: string) => Options> = {
  "a misspelt path": (path) => ({ path: `${path}s` }),
  "an absolute path": (path) => ({ path: `/${path}` }),
  "a path outside": () => ({ path: "../elsewhere" }),
  "a path to a file": () => ({ path: "README.md" }),
  "two types": () => ({ directory: { recurse: true }, helm: { releaseName: "a" } }),
  "helm for any folder": () => ({ helm: { releaseName: "a" }, directory: undefined, kustomize: undefined }),
  "kustomize for any folder": () => ({ kustomize: { namePrefix: "a-" }, directory: undefined, helm: undefined }),
};
const OTHER_MISTAKES = ["no cluster", "two clusters", "a repeated ref", "a ref with a dot", "broken overrides"];

const TYPES = [
  { write: directorySource, mistakes: DIRECTORY_MISTAKES },
  { write: kustomizeSource, mistakes: KUSTOMIZE_MISTAKES },
  { write: helmSource, mistakes: HELM_MISTAKES },
];
const MISTAKES = [...TYPES.flatMap(({ mistakes }) => mistakes), ...Object.keys(FAULTY_SOURCES), ...OTHER_MISTAKES];

function gitSource(draft: Draft, fields: Options): Options {
  const repoURL = draft.one(REPOSITORY, `${REPOSITORY}.git`);
  return { repoURL, targetRevision: draft.one("HEAD", "main", undefined), ...fields };
}

/** Writes the files by which a folder overrides the options of its sources. */
function override(draft: Draft, folder: string, application: string, type: string): void {
  for (const name of draft.some(".argocd-source.yaml", `.argocd-source-${application}.yaml`, ".argocd-source-a.yaml")) {
    const from = name.replaceAll(".", "");
    const options: Record<string, Options> = {
      helm: draft.one<Options>(
        {
          parameters: [
            { name: "image.tag", value: draft.one(from, "12", undefined), forcestring: draft.maybe(0.3, true) },
          ],
        },
        { valuesObject: { image: { overridden: from } }, releaseName: null },
        { releaseName: "overridden", valueFiles: ["prod.yaml"] },
      ),
      kustomize: draft.one<Options>(
        { images: [`proxy:${from}`] },
        { commonLabels: { from: "file" }, namePrefix: null },
      ),
      directory: draft.one<Options>({ recurse: true }, { exclude: "one.yaml" }),
    };
    draft.write(`${folder}/${name}`, { [type]: options[type], path: draft.maybe(0.2, "ignored") });
  }
}

/** Copies a chart to a Helm repository, at a URL that no other chart has, since both sides keep what they download. */
function published(draft: Draft, folder: string): Options {
  const chart = /name: (\S+)/.exec(String(draft.files[`${folder}/Chart.yaml`]))?.[1] ?? "";
  const files = Object.entries(draft.files).filter(([path]) => path.startsWith(`${folder}/`));
  const digest = createHash("sha256").update(JSON.stringify(files)).digest("hex");
  for (const [path, text] of files) draft.files[path.replace(folder, `published/${digest}/${chart}`)] = text;
  const entries = { [chart]: [{ apiVersion: "v2", name: chart, version: "1.2.3", urls: [`${chart}.tgz`] }] };
  draft.files[`published/${digest}/index.yaml`] = toYaml({ apiVersion: "v1", entries });
  return { repoURL: `${PUBLISHED_URL}/${digest}`, chart, targetRevision: "1.2.3", path: undefined };
}

function source(draft: Draft, application: string, ref?: string): Options {
  const { write } = TYPES.find(({ mistakes }) => mistakes.includes(draft.mistake ?? "")) ?? draft.one(...TYPES);
  const folder = `apps/${draft.name()}/live`;
  const isPublished = write === helmSource && !!ref && draft.random.chance(0.5);
  const options = write(draft, folder, ref, isPublished);
  if (draft.errs("broken overrides"))
    draft.files[`${folder}/.argocd-source.yaml`] = draft.one("helm: [\n", "helm: {parameters: a}\n", "- a\n");
  else if (draft.random.chance(0.3)) override(draft, folder, application, Object.keys(options).join());
  const faulty = Object.entries(FAULTY_SOURCES).find(([mistake]) => draft.errs(mistake))?.[1](folder);
  const path = draft.one(folder, folder, `./${folder}`, `${folder}/`);
  return gitSource(draft, { path, ...options, ...(isPublished && published(draft, folder)), ...faulty });
}

function severalSources(draft: Draft, application: string): Options[] {
  const refs = draft.errs("a repeated ref")
    ? ["values", "values"]
    : draft.errs("a ref with a dot")
      ? ["a.b"]
      : ["values"];
  const sources = [source(draft, application, "values"), ...draft.some(1, 2).map(() => source(draft, application))];
  // The same folder again repeats its objects, and the later ones count.
  if (draft.random.chance(0.2)) sources.push({ ...sources[0] });
  const referenced = refs.map((ref) => gitSource(draft, { ref, targetRevision: "main" }));
  return draft.one([...sources, ...referenced], [...referenced, ...sources]);
}

function application(draft: Draft, name: string, sources: Options): Options {
  const sound = draft.one<Options>({ server: SERVER }, { name: "in-cluster" });
  const cluster = draft.errs("no cluster")
    ? {}
    : draft.errs("two clusters")
      ? { server: SERVER, name: "in-cluster" }
      : sound;
  const spec = {
    project: "default",
    destination: { ...cluster, namespace: draft.one("shop", "shop", name) },
    ...sources,
  };
  return { apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata: { name, namespace: "argocd" }, spec };
}

function leaf(draft: Draft): Options {
  const name = draft.name();
  if (draft.mistake?.includes(" ref") || draft.random.chance(0.25))
    return application(draft, name, { sources: severalSources(draft, name) });
  const only = source(draft, name);
  const sourceHydrator = {
    drySource: { ...only, targetRevision: "main" },
    syncSource: { targetBranch: "hydrated", path: name },
  };
  return application(
    draft,
    name,
    draft.random.chance(0.08) ? { sourceHydrator } : draft.one({ source: only }, { source: only }, { sources: [only] }),
  );
}

/** An Application that deploys others. */
function parent(draft: Draft, children: Options[]): Options {
  const name = draft.name();
  const path = `groups/${name}`;
  const type = draft.one("directory", "kustomize", "helm");
  if (type === "helm") {
    draft.write(`${path}/Chart.yaml`, { apiVersion: "v2", name, version: "1.0.0" });
    draft.files[`${path}/templates/apps.yaml`] = "{{- range .Values.apps }}\n---\n{{ toYaml . }}\n{{- end }}\n";
    draft.files[`${path}/apps.yaml`] = toYaml(JSON.parse(JSON.stringify({ apps: children })));
  } else draft.write(`${path}/apps.yaml`, ...children);
  if (type === "kustomize") {
    const patch = "- {op: replace, path: /spec/destination/namespace, value: patched}\n";
    const patches = [{ target: { kind: "Application" }, patch }];
    draft.write(`${path}/kustomization.yaml`, {
      resources: ["apps.yaml"],
      patches,
      namePrefix: draft.maybe(0.3, "eu-"),
    });
  }
  const helm = type === "helm" ? { valueFiles: ["apps.yaml"] } : undefined;
  return application(draft, name, { source: gitSource(draft, { path, helm }) });
}

export function generateApplications(random: Random): Repository {
  const draft = new Draft(random, random.chance(0.22) ? random.pick(MISTAKES) : undefined);
  draft.files["README.md"] = "What the shop deploys.\n";
  if (random.chance(0.25)) draft.settings = { "kustomize.buildOptions": draft.one(...BUILD_OPTIONS) };
  let applications = [leaf(draft), ...draft.some(1).map(() => leaf(draft))];
  while (random.chance(0.25)) applications = [parent(draft, applications)];
  draft.write("bootstrap/applications.yaml", ...applications);
  const metadata = { name: "argocd-cm", namespace: "argocd" };
  if (draft.settings)
    draft.write("bootstrap/settings.yaml", { apiVersion: "v1", kind: "ConfigMap", metadata, data: draft.settings });
  return {
    files: draft.files,
    remote: `${REPOSITORY}.git`,
    args: ["bootstrap", "--render-fetch"],
    mistake: draft.mistake,
  };
}
