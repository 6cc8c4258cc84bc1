// A source that helm renders, with the values that Argo CD would give it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { isFolder, isInRepository, OUTSIDE, stat } from "../../files/repository.js";
import { NotBuilt } from "../deployer.js";
import { type Release, releaseRoot } from "../helm/release.js";
import type { ValuesLayer } from "../helm/values/layers.js";
import { originInText } from "../helm/values/origins.js";
import { documentsIn, IGNORED_BY_GIT } from "../source-files.js";
import { checkChartLock } from "./chart-lock.js";
import { type Part, partOf } from "./combine.js";
import { filesIn } from "./directory.js";
import { valuesGlob } from "./glob.js";
import { cloneOf, referencedClone, refuse } from "./refs.js";
import { expand, kubeVersionOf, type Request } from "./request.js";

interface Resolved {
  clone: string;
  top: string;
  /** It starts from `top`, which it may not leave, and may be a glob. */
  path: string;
}

const GLOB = /[*?[]/;

function resolveFile(written: string, at: Path, request: Request): Resolved {
  const { application, source, checkout, folder, locations } = request;
  const ref = application.hasMultipleSources && /^\$[^/]*/.exec(written)?.[0];
  const name = expand(ref ? written.slice(ref.length) : written, request);
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(name)?.[1]?.toLowerCase();
  if (scheme) {
    const allowed = application.settings && String(application.settings["helm.valuesFileSchemes"] ?? "https,http");
    if (
      allowed
        ?.toLowerCase()
        .split(/\s*,\s*/)
        .includes(scheme) === false
    )
      refuse(request, `argocd-cm's helm.valuesFileSchemes do not allow ${scheme}`, ...at);
    if (/^https?$/.test(scheme)) return { clone: "", top: locations.file(name), path: "" };
    throw new NotBuilt("unchecked", `its values come from ${scheme}://, which needs a plugin of helm`);
  }
  const { top, clone } = ref ? referencedClone(ref, at, request) : { top: checkout.top, clone: cloneOf(source) };
  const file = join(name.startsWith("/") ? top : folder, name);
  if (!isInRepository(top, file)) refuse(request, `${written} ${OUTSIDE}`, ...at);
  return { clone, top, path: file.slice(top.length + 1).replaceAll("\\", "/") };
}

/** A folder's own files come before those of its subfolders. */
function matchesOf(top: string, pattern: string): string[] {
  const [rest = ""] = /(?<![^/])[^/*?[{]*[*?[{].*/s.exec(pattern) ?? [];
  const [base, isMatch] = [join(top, pattern.slice(0, -rest.length)), valuesGlob(rest)];
  const depth = rest.includes("**") ? Infinity : rest.split("/").length - 1;
  const order = (path: string): string => path.replace(/[^/]*$/, "\0$&").replaceAll("/", "\u0001");
  const paths = isInRepository(top, base) && isFolder(base) ? filesIn(base, depth).filter(isMatch) : [];
  return paths.sort((a, b) => (order(a) < order(b) ? -1 : 1)).map((path) => join(base, path));
}

/** Each file of a clone counts once, at its first place. One that is listed by name is left out of what a glob matches. */
function valueFiles(request: Request): ValuesLayer[] {
  const { valueFiles: written = [], ignoreMissingValueFiles } = request.source.helm ?? {};
  const resolved = written.map((name, index) => resolveFile(name, ["valueFiles", index], request));
  const listed = new Set(resolved.map(({ clone, top, path }) => clone + join(top, path)));
  const files = resolved.flatMap(({ clone, top, path }, index) => {
    const isGlob = GLOB.test(path);
    const here = isGlob ? matchesOf(top, path) : [join(top, path)].filter(existsSync);
    const found = here.filter((file) => !request.sources.isIgnoredByGit(file));
    const lack = here.length > 0 ? IGNORED_BY_GIT : isGlob ? "matches no file" : "does not exist";
    const fault =
      (found.length === 0 && !ignoreMissingValueFiles && lack) ||
      (found.some((file) => !isInRepository(top, file)) && OUTSIDE) ||
      (found.some((file) => !stat(file)?.isFile()) && "is not a file");
    if (fault) refuse(request, `its values file ${written[index]} ${fault}`, "valueFiles", index);
    return found
      .filter((file) => !isGlob || !listed.has(clone + file))
      .map((file) => [clone + file, { file }] as const);
  });
  return [...new Map(files).values()];
}

/** With `valuesObject`, even an empty one, `values` is not read. */
function inlineValues(request: Request): ValuesLayer[] {
  const { helm: { values: text = "", valuesObject: values } = {}, originOf, unknowns = [] } = request.source;
  if (values !== undefined) {
    if (!isObject(values)) refuse(request, "its valuesObject must be a mapping", "valuesObject");
    return [{ values, unknowns, originOf: (path) => originOf(["helm", "valuesObject", ...path]) }];
  }
  return documentsIn(text).map(({ value, problems: [problem] }) => {
    if (!isObject(value))
      refuse(request, `its values are no YAML mapping${problem ? `: ${problem.message}` : ""}`, "values");
    return { values: value, originOf: (path) => originInText(originOf(["helm", "values"]), path) };
  });
}

/** Helm takes every --set first, then every --set-string, then every --set-file. Of one name, Argo CD keeps the last. */
function parameters(request: Request): ValuesLayer[] {
  const { source, sources } = request;
  const layers = { set: new Map<string, ValuesLayer>(), "set-string": new Map(), file: new Map() };
  for (const [index, { name = "", value = "", forceString }] of (source.helm?.parameters ?? []).entries()) {
    const [flag, text] = [forceString ? "set-string" : "set", expand(value, request)] as const;
    // In braces, commas part the items of a list.
    const argument = `${name}=${/^\{.*\}$/s.test(text) ? text : text.replace(/(?<!\\),/g, "\\,")}`;
    layers[flag].set(name, { flag, argument, origin: source.originOf(["helm", "parameters", index, "value"]) });
  }
  for (const [index, { name = "", path: written = "" }] of (source.helm?.fileParameters ?? []).entries()) {
    const at = ["fileParameters", index, "path"];
    const { top, path } = resolveFile(written, at, request);
    if (!stat(join(top, path))?.isFile()) refuse(request, `its parameter's file ${written} does not exist`, ...at);
    if (sources.isIgnoredByGit(join(top, path))) refuse(request, `${written} ${IGNORED_BY_GIT}`, ...at);
    const argument = `${name}=${String(sources.bytes(join(top, path))).replace(/[\\,{]/g, "\\$&")}`;
    layers.file.set(name, { flag: "set-string", argument, origin: source.originOf(["helm", ...at]) });
  }
  return Object.values(layers).flatMap((byName) => [...byName.values()]);
}

export function helmPart(request: Request): Part {
  const { application, source, checkout, folder, sources, options } = request;
  const { releaseName, namespace, version, apiVersions, skipCrds, skipTests, skipSchemaValidation } = source.helm ?? {};
  if (version && !/^v[34]$/.test(version))
    refuse(request, "its helm.version can only be v3, or from Argo CD 3.5 on v4", "version");
  const file = join(folder, "Chart.yaml");
  if (!existsSync(file)) refuse(request, `${sources.nameOf(folder)} has no Chart.yaml`);
  if (sources.isIgnoredByGit(file)) refuse(request, `${sources.nameOf(file)} ${IGNORED_BY_GIT}`);
  checkChartLock(folder, sources);
  // Argo CD hands it to helm as a template, which can read variables and look up hosts.
  if (releaseName?.includes("{{")) throw new NotBuilt("unchecked", "kubekinds does not run a template in releaseName");
  const release: Release = {
    chart: checkout.chart ?? folder,
    origin: source.originOf([source.chart ? "chart" : "path"]),
    name: releaseName || application.name,
    namespace: namespace || application.namespace || undefined,
    nameOrigin: releaseName ? source.originOf(["helm", "releaseName"]) : application.originOf(["metadata", "name"]),
    namespaceOrigin: namespace
      ? source.originOf(["helm", "namespace"])
      : application.originOf(["spec", "destination", "namespace"]),
    values: [...valueFiles(request), ...inlineValues(request), ...parameters(request)],
    includeCrds: !skipCrds,
    skipTests: !!skipTests,
    skipSchemaValidation: !!skipSchemaValidation,
    kubeVersion: kubeVersionOf(source, "helm"),
    apiVersions: apiVersions?.length ? apiVersions : undefined,
  };
  return partOf(releaseRoot(release, sources, options));
}
