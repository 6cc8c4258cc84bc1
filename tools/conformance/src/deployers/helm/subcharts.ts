// Dependencies, in each place that they can come from and with each way of switching and feeding them.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { toYaml } from "@kubekinds/yaml";
import type { JsonObject } from "../../json.js";
import { findDeployer } from "../programs.js";
import { crdOf, type Draft, type Files, one, showing, under } from "./draft.js";

function packed(name: string, files: Files): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-package-"));
  try {
    for (const [path, content] of Object.entries(under(name, files))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    execFileSync(findDeployer("helm"), ["package", name], { cwd: folder, env: { HOME: folder } });
    return readFileSync(join(folder, `${name}-1.2.0.tgz`));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function subchart({ random, id }: Draft, name: string, path: string): Files {
  const seen = [".Values", ".Template.Name", '.Capabilities.APIVersions.Has "batch/v1beta1"', '.Files.Get "a.bak"'];
  const values = { size: 1, global: { tier: name }, exports: { data: { [`from-${name}`]: true } }, ports: { main: 1 } };
  const files: Files = {
    "Chart.yaml": toYaml({ apiVersion: "v2", name, version: "1.2.0" }),
    "values.yaml": toYaml(values),
    "templates/seen.yaml": showing(`${path}{{ .Chart.Name }}`, seen),
    "templates/drafts/extra.yaml": showing(`${path}{{ .Chart.Name }}-extra`, [".Values.size"]),
    "a.bak": "kept",
  };
  if (random.chance(0.3)) files[".helmignore"] = one(random, "*.bak", "drafts/");
  if (random.chance(0.3)) files["values.schema.json"] = '{"properties": {"size": {"type": "integer"}}}';
  if (!path && random.chance(0.08)) files["crds/own.yaml"] = crdOf(id, `Own${name}`, {});
  if (path || !random.chance(0.25)) return files;
  const inner = subchart({ random, id } as Draft, "inner", `{{ .Template.Name | adler32sum }}-`);
  return {
    ...files,
    ...(random.chance(0.5) ? under("charts/inner", inner) : { "charts/inner-1.2.0.tgz": packed("inner", inner) }),
  };
}

export function subcharts(draft: Draft): void {
  const { random, files, dependencies, defaults, given } = draft;
  // `helm dependency build` would remove an archive that it has not made itself.
  const isLinked = random.chance(0.4);
  const flag = (): boolean => random.chance(0.7);
  for (const name of ["cache", "queue"].slice(0, 1 + random.below(2))) {
    const own = subchart(draft, name, "");
    if (isLinked) Object.assign(files, under(`../../shared/${name}`, own));
    else if (random.chance(0.5)) Object.assign(files, under(`charts/${one(random, name, `${name}-dir`)}`, own));
    else files[`charts/${name}-1.2.0.tgz`] = packed(name, own);
    if (!isLinked && random.chance(0.15)) continue;
    for (const alias of one<(string | undefined)[]>(
      random,
      [undefined],
      [undefined],
      [`my${name}`],
      [`a${name}`, `b${name}`],
    )) {
      const key = alias ?? name;
      const dependency: JsonObject = {
        name,
        version: one(random, "1.2.0", "^1.0.0", "1.x", "*"),
        ...(alias && { alias }),
      };
      if (isLinked) dependency.repository = `file://../../shared/${name}`;
      else if (random.chance(0.5)) dependency.repository = "https://charts.example.com";
      if (random.chance(0.5)) dependency.condition = one(random, `${key}.enabled`, `absent.enabled,${key}.enabled`);
      if (random.chance(0.3)) dependency.tags = ["backend"];
      if (random.chance(0.4)) dependency["import-values"] = ["data", { child: "ports", parent: "imported" }];
      dependencies.push(dependency);
      if (random.chance(0.6)) defaults[key] = { enabled: flag(), size: 2 };
      if (random.chance(0.5)) given[key] = { enabled: flag(), ports: { main: one(random, null, 9) } };
    }
  }
  if (random.chance(0.5)) one(random, defaults, given).tags = { backend: flag() };
  if (random.chance(0.5)) one(random, defaults, given).global = { tier: "top", region: "north" };
  files["templates/imported.yaml"] = showing("imported", [
    ".Values.imported",
    'index .Values "from-cache"',
    "keys .Subcharts | sortAlpha",
  ]);
}

export function library({ files, dependencies }: Draft): void {
  Object.assign(files, {
    "charts/common/Chart.yaml": "apiVersion: v2\nname: common\nversion: 2.0.0\ntype: library\n",
    "charts/common/templates/_api.tpl":
      '{{ define "common.has" }}{{ $root := . }}{{ $root.Capabilities.APIVersions.Has "autoscaling/v2beta2" }}{{ end }}',
    "charts/common/templates/never.yaml": "{{ fail `a library's templates are not rendered` }}",
    "templates/common.yaml": showing("common", ['include "common.has" .']),
  });
  dependencies.push({ name: "common", version: "2.x" });
}
