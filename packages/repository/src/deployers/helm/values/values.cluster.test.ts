// Needs no server, but the helm and kustomize that are installed with it.
import { tmpdir } from "node:os";
import { delimiter } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startChartServer } from "../../../../../../test/support/chart-server.js";
import { flux, render } from "../../../../../kubekinds/test/render.js";
import { runCli } from "../../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const TEMPLATE = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - image: example.com/web
          name: "{{ .Values.image.name }}-{{ .Values.image.tag }}"
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          env:
            {{- toYaml .Values.env | nindent 12 }}
        {{- tpl .Values.sidecars . | nindent 8 }}
`;
const DEFAULTS = 'replicas: 1\nimage: {name: web, tag: "1"}\nresources: {}\nenv: []\nsidecars: ""\nteam: a\n';
const chart = (folder = "chart", name = "web", template = TEMPLATE) => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
  [`${folder}/values.yaml`]: DEFAULTS,
  [`${folder}/templates/web.yaml`]: template,
  [`${folder}/templates/_helpers.tpl`]:
    '{{ define "labels" -}}\nteam: {{ .Values.team | quote }}\nzone: {{ (.Values.global).zone | default "a" }}\n{{- end }}\n',
});
const application = (helm) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  destination: {server: https://kubernetes.default.svc, namespace: web}
  source:
    repoURL: https://git.example.com/repository.git
    path: chart
    helm:
${helm.replace(/^/gm, "      ")}
`;
const helmRelease = (rest) => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: web}
spec:
  interval: 1m
  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}}
${rest.replace(/^/gm, "  ")}
`;
const withValues = (values) => ({
  ...chart(),
  "chart/prod.yaml": values,
  "app.yaml": application("valueFiles: [prod.yaml]"),
});
/** A chart of Applications, which writes the values of each as a text. */
const withOuterChart = (values) => ({
  ...chart(),
  "apps/Chart.yaml": "apiVersion: v2\nname: apps\nversion: 1.0.0\n",
  "apps/values.yaml": values,
  "apps/templates/app.yaml": application("values: |\n  {{- toYaml .Values.web | nindent 8 }}"),
});
const placesOf = async (files, ...flags) => (await render(files, ...flags)).issues.map((issue) => issue.split(" ")[0]);
const report = async (files, ...flags) =>
  (await runCli(["validate", "--render", "--ignore-unknown-kinds", ...flags, "."], files)).stdout;

describe("an issue points at", () => {
  test("the value, though a block, a text, an include or a piece of YAML lies between", async () => {
    const values = `unrelated: two
replicas: two
image:
  name: a-longer-part
  tag: "2 "
team: a b
resources:
  limit: {}
env:
  - {name: A, value: a}
  - value: b
sidecars: |
  - name: {{ .Release.Name }}-proxy
    image: example.com/proxy
    imagePullPolicy: Allways
`;
    expect(await placesOf(withValues(values))).toEqual([2, 5, 6, 8, 11, 15].map((line) => `chart/prod.yaml:${line}`));
  });

  test("the last layer that sets it", async () => {
    const helm = `valueFiles: [prod.yaml]
values: |
  team: fine
  image:
    tag: "2 "
parameters:
  - {name: replicas, value: "-2"}`;
    const files = {
      ...withValues("replicas: -2\nimage: {tag: '2 '}\nglobal: {zone: a b}"),
      "app.yaml": application(helm),
    };
    expect(await placesOf(files)).toEqual(["chart/prod.yaml:3", "app.yaml:14", "app.yaml:16"]);
  });

  test("a HelmRelease's value, and that of the file which generates its ConfigMap", async () => {
    const files = {
      ...chart(),
      "app/kustomization.yaml": `namespace: web
resources: [release.yaml]
configMapGenerator: [{name: web, files: [values.yaml], options: {disableNameSuffixHash: true}}]`,
      "app/values.yaml": "# For production.\nteam: a b\n",
      "app/release.yaml": helmRelease("valuesFrom: [{kind: ConfigMap, name: web}]\nvalues:\n  replicas: -1"),
    };
    expect(await placesOf(files)).toEqual(["app/values.yaml:2", "app/release.yaml:9"]);
  });

  test("a subchart's own default, its parent's value under an alias, and a global", async () => {
    const files = {
      "chart/Chart.yaml":
        "apiVersion: v2\nname: top\nversion: 1.0.0\ndependencies: [{name: web, alias: shop, version: 1.0.0}]",
      "chart/values.yaml": "global:\n  zone: a b\nshop:\n  replicas: -1\n",
      ...chart("chart/charts/web"),
      "chart/charts/web/values.yaml": DEFAULTS.replace("team: a", "team: a b"),
    };
    expect(await placesOf(files)).toEqual([
      "chart/values.yaml:2",
      "chart/values.yaml:4",
      "chart/charts/web/values.yaml:6",
    ]);
  });

  test("the key that a library makes a name of", async () => {
    const template = `{{ define "ports" }}{{ $ports := list }}{{ range $name, $port := . }}
{{- $ports = append $ports (dict "name" $name "port" $port.number) }}{{ end }}{{ toYaml $ports }}{{ end -}}
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: {{ include "ports" .Values.ports | nindent 4 }}
`;
    const values = "ports:\n  Web_UI: {number: 80}\n  admin:\n    number: 80800\n  metrics:\n    nmber: 90\n";
    const files = { ...chart("chart", "web", template), "chart/values.yaml": values };
    expect([...new Set(await placesOf(files))]).toEqual([2, 4, 5].map((line) => `chart/values.yaml:${line}`));
  });

  test.each([
    ["a fixed value that a value happens to equal", "{{ .Values.replicas }}", "a", "web.yaml:8"],
    ["a misspelt key", "replicas:", "replica:", "web.yaml:8"],
    ["its own part of a text", '{{ .Values.image.tag }}"', '{{ .Values.image.tag }} "', "web.yaml:15"],
    ["missing quotes", '{{- include "labels" . | nindent 4 }}', "count: {{ .Values.replicas }}", "web.yaml:6"],
    ["too little indentation", "resources | nindent 12", "resources | nindent 10", "web.yaml:14"],
  ])("the template, for %s", async (_, sound, broken, place) => {
    const values = DEFAULTS.replace("resources: {}", "resources: {limits: {cpu: 1}}");
    const files = { ...chart("chart", "web", TEMPLATE.replace(sound, broken)), "chart/values.yaml": values };
    expect(await placesOf(files)).toEqual([`chart/templates/${place}`]);
  });

  test("the HelmRelease, for a value and for a template of someone else's chart", async () => {
    const server = await startChartServer();
    onTestFinished(server.close);
    const files = chart("", "web", TEMPLATE.replace("spec:\n", "spec:\n  minReadySeconds: -1\n"));
    server.addChart(
      "web",
      "1.0.0",
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path.slice(1), text])),
    );
    const release = `${helmRelease("values:\n  replicas: -1").replace(/\.\/chart, .*/, "web, sourceRef: {kind: HelmRepository, name: web}}}")}---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: web, namespace: web}
spec: {url: "${server.url}"}
`;
    const text = await report({ "release.yaml": release }, "--render-fetch");
    expect(text.match(/^\S+:\d+(?=:\d+ error)/gm)).toEqual(["release.yaml:6", "release.yaml:8"]);
    expect(text).toContain("web/templates/web.yaml)");
    expect(text).toContain("8 |     replicas: -1");
    expect(text).not.toContain(tmpdir());
  });

  test("the value of the chart that wrote the Application's values", async () => {
    const files = withOuterChart("unrelated: -1\nweb:\n  team: a b\n  replicas: -1\n  image:\n    tga: x\n");
    const places = await placesOf(files, "--references");
    expect(places.sort()).toEqual([1, 3, 4, 6].map((line) => `apps/values.yaml:${line}`));
  });

  test("an error's value, however many warnings come before it", async () => {
    const env = Array.from({ length: 110 }, (_, n) => ({
      name: `V${n}`,
      valueFrom: { secretKeyRef: { name: `absent-${n}`, key: "a" } },
    }));
    // Helm prints a Job after a Deployment.
    const job = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: web}\nspec:\n  backoffLimit: {{ .Values.tries }}\n";
    const files = { ...withValues(`tries: -1\nenv: ${JSON.stringify(env)}\n`), "chart/templates/job.yaml": job };
    const { issues } = await render(files, "--references");
    expect(issues.filter((issue) => issue.includes("secretKeyRef"))).toHaveLength(110);
    expect(issues).toContain("chart/prod.yaml:1 error spec.backoffLimit");
  });

  test("the helper that has the fault", async () => {
    const files = {
      ...chart(),
      "chart/templates/_helpers.tpl": '{{ define "labels" -}}\nteam: a\nzone: a b\n{{- end }}',
    };
    expect(await placesOf(files)).toEqual(["chart/templates/_helpers.tpl:3"]);
  });
});

test.each(["pretty", "json", "github", "sarif", "junit"])("%s names the value and the template", async (format) => {
  const text = await report(withValues("team: a\nreplicas: -1\n"), "--output", format);
  expect(text).toMatch(/chart\/prod\.yaml(?::2|","line":2|,line=2|"\},"region":\{"startLine":2)/);
  expect(text).toMatch(/chart\/templates\/web\.yaml(?::8|","line":8)/);
});

test("a comment at the value ignores its issue, also inside a string", async () => {
  const helm = "valueFiles: [prod.yaml]\nvalues: |\n  team: a b # kubekinds-ignore invalid";
  const values =
    "# kubekinds-ignore\nreplicas: -1\nreplicaCont: 1 # kubekinds-ignore unknown-field\nimage: {tag: '2 '}";
  expect(await placesOf({ ...withValues(values), "app.yaml": application(helm) }, "--references")).toEqual([
    "chart/prod.yaml:4",
  ]);
});

describe("no report shows", () => {
  test("a value that is meant for a Secret, at the issue or beside it", async () => {
    const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: web}\ndata: {a: {{ .Values.token }}}\n";
    const values = "pasword: swordfish\ntoken: hunter2!\nreplicas: -1\nimage: {key: letmein, tag: '2 '}\n";
    const text = await report({ ...withValues(values), "chart/templates/secret.yaml": secret }, "--references");
    expect(text).toContain("2 | token: •••");
    expect(text).toContain("3 | replicas: -1");
    expect(text).toContain("1 | pasword: …");
    expect(text).not.toMatch(/hunter2|swordfish|letmein/);
  });

  test("a value that came from a Secret", async () => {
    const secret =
      "apiVersion: v1\nkind: Secret\nmetadata: {name: web, namespace: web}\nstringData:\n  values.yaml: |\n    team: hunter2 x\n    replicas: -7\n";
    const files = {
      ...chart("chart", "web", TEMPLATE.replace("spec:\n", "spec:\n  minReadySeconds: -1\n")),
      "secret.yaml": secret,
      "release.yaml": helmRelease("valuesFrom: [{kind: Secret, name: web}]"),
    };
    const text = await report(files);
    expect(text).toContain("chart/templates/web.yaml:8");
    expect(text).not.toMatch(/hunter2|-7/);
  });

  test.each(["pretty", "json"])("in %s, a Secret's value that became a name, a key or a number", async (format) => {
    const values = '{name: Hunter2_, sound: hunter3, key: "hunter4 x", pin: 987, user: shop}';
    const object = (metadata, data = "{}") => `apiVersion: v1\nkind: ConfigMap\nmetadata: ${metadata}\ndata: ${data}\n`;
    const template = [
      object("{name: {{ .Values.name }} }"),
      object("{name: a-{{ .Values.sound }}, namespace: {{ .Values.sound }} }"),
      object("{name: shop-config}", "\n  {{ .Values.key }}: a\n  pin: {{ .Values.pin }}\n  {{ .Values.sound }}: 1"),
    ].join("---\n");
    const files = {
      ...chart("chart", "web", template),
      "secret.yaml": `apiVersion: v1\nkind: Secret\nmetadata: {name: web, namespace: web}\nstringData: {values.yaml: '${values}'}`,
      "release.yaml": helmRelease("valuesFrom: [{kind: Secret, name: web}]"),
    };
    const text = await report(files, "--output", format);
    for (const shown of ["shop-config", "metadata.name", "data.pin"]) expect(text).toContain(shown);
    expect(text).not.toMatch(/hunter|987/i);
    const twice = { ...files, "chart/templates/again.yaml": template };
    const refusal = await report(twice, "--output", format);
    expect(refusal).toContain("already registered");
    expect(refusal).not.toMatch(/hunter|kubekinds-root/i);
  });

  test.each([
    ["values", "values: |\n  team: {{ .Values.web.team }}", "metadata.labels.team"],
    ["failure", "valueFiles: [{{ .Values.web.team }}]", "was not built"],
  ])("a Secret's value that a release wrote into an Application, in its %s", async (_, helm, shown) => {
    const files = {
      ...withOuterChart("web: {team: a}\n"),
      "apps/templates/app.yaml": application(helm),
      "secret.yaml": `apiVersion: v1\nkind: Secret\nmetadata: {name: web, namespace: web}\nstringData: {values.yaml: 'web: {team: hunter2_}'}`,
      "release.yaml": helmRelease("valuesFrom: [{kind: Secret, name: web}]").replace("./chart", "./apps"),
    };
    for (const format of ["pretty", "json"]) {
      const text = await report(files, "--output", format);
      expect(text).toContain(shown);
      expect(text).not.toContain("hunter2");
    }
  });
});

test("a Secret's value is masked in a root that takes it as a variable from a release's ConfigMap", async () => {
  const settings = (name, data) =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: "${name}", namespace: flux-system}\ndata: ${data}\n`;
  const text = await report({
    ...chart("chart", "web", settings("vars", "{NAME: {{ .Values.team }} }")),
    "secret.yaml":
      "apiVersion: v1\nkind: Secret\nmetadata: {name: web, namespace: web}\nstringData: {values.yaml: 'team: hunter2_'}",
    "release.yaml": helmRelease("valuesFrom: [{kind: Secret, name: web}]"),
    "ks.yaml": flux("apps", "path: ./apps\npostBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"),
    "apps/a.yaml": settings(`\${NAME}`, "{}"),
  });
  expect(text).toContain("metadata.name");
  expect(text).not.toContain("hunter2");
});

test("a 64-bit integer among the values stops neither the release nor the search for a value", async () => {
  const release = helmRelease("values:\n  most: 9223372036854775807\n  replicas: -1");
  expect(await placesOf({ ...chart(), "release.yaml": release })).toEqual(["release.yaml:9"]);
});

describe("a value that is never read", () => {
  test("is warned of only under --references, unless it holds an anchor", async () => {
    const files = withValues("shared: &small {limits: {cpu: 1}}\nresources: *small\nimage:\n  tga: x\n");
    expect(await placesOf(files)).toEqual([]);
    expect(await render(files, "--references")).toMatchObject({
      status: 0,
      issues: ["chart/prod.yaml:4 warning unknown-field"],
      messages: 'the chart never reads the value image.tga; did you mean "tag"?',
    });
  });

  test("is not one that another chart reads from the same file", async () => {
    const settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: db}\ndata: {a: {{ .Values.region }} }\n";
    const app = application("valueFiles: [/shared.yaml]");
    const files = {
      ...chart(),
      ...chart("db", "db", settings),
      "db/values.yaml": "",
      "shared.yaml": "replicas: 2\nregion: north\nreplcas: 3\n",
      "apps.yaml": `${app}---\n${app.replace("name: web", "name: db").replace("path: chart", "path: db")}`,
    };
    expect([...new Set(await placesOf(files, "--references"))]).toEqual(["shared.yaml:3"]);
    const unrendered = { ...files, "db/templates/web.yaml": "{{ nothing }}" };
    expect((await placesOf(unrendered, "--references")).sort()).toEqual(["db/templates/web.yaml:1", "shared.yaml:3"]);
    const inline = { ...chart(), "db/Chart.yaml": "", "release.yaml": helmRelease("values:\n  region: north") };
    expect(await placesOf(inline, "--references")).toContain("release.yaml:8");
  });

  test("is not one without which helm renders something else, though a part of its output is random", async () => {
    const template = `apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
  random: "{{ randAlphaNum 20 }}"
  isOn: "{{ not (empty .Values.metrics) }}{{ .Values.metrics.port }}"
`;
    const files = { ...chart("chart", "web", template), "chart/values.yaml": "metrics:\n  enabled: true\nunused: 1\n" };
    expect(await placesOf(files, "--references")).toEqual(["chart/values.yaml:3"]);
  });
});
