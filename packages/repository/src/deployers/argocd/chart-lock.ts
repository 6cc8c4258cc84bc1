// Argo CD runs `helm dependency build` for a chart that lacks a dependency, and that refuses a lock which is out of date.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { objectsAt, textAt } from "@kubekinds/cluster/internal";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { checksum } from "../../lock/store.js";
import { NotBuilt } from "../deployer.js";
import { lineOf, type SourceFiles } from "../source-files.js";

/** In the order in which they go into the digest. */
const FIELDS = ["name", "version", "repository", "condition", "tags", "enabled", "import-values", "alias"];

const dependenciesOf = (value: unknown): Fields[] => objectsAt(value, "dependencies.*").map((each) => each.value);

const isText = (value: unknown): boolean => typeof value === "string" && /^[ -~]*$/.test(value);

/** Helm takes a field in any case, and rewrites numbers, booleans and odd characters. The digest of those is not known here. */
function isPlain(dependency: Fields): boolean {
  return Object.entries(dependency).every(([field, value]) => {
    if (!FIELDS.includes(field)) return !FIELDS.includes(field.toLowerCase());
    if (field === "enabled") return typeof value === "boolean";
    return [value ?? ""].flat().every((item) => (isObject(item) ? Object.values(item) : [item]).every(isText));
  });
}

/** As Go writes it in JSON: a mapping is sorted, and of what is empty only a repository stays. */
function encoded(dependency: Fields): Fields {
  const sorted = (item: unknown): unknown =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  const entries = FIELDS.map((field) => {
    const value = dependency[field] ?? "";
    if (Array.isArray(value)) return [field, value.length > 0 ? value.map(sorted) : undefined];
    return [field, value || field === "repository" ? value : undefined];
  });
  return Object.fromEntries(entries);
}

/** @throws {NotBuilt} */
export function checkChartLock(folder: string, sources: SourceFiles): void {
  const [file, charts] = [join(folder, "Chart.lock"), join(folder, "charts")];
  const [[chart], [lock]] = [sources.documents(join(folder, "Chart.yaml")), sources.documents(file)];
  if (!lock?.value || sources.isIgnoredByGit(file) || textAt(chart?.value, "apiVersion") !== "v2") return;
  const wanted = dependenciesOf(chart?.value);
  const present = (sources.isFolder(charts, folder) ? readdirSync(charts) : []).flatMap((name) => {
    const path = join(charts, name, name.endsWith(".tgz") ? "" : "Chart.yaml");
    if (sources.isIgnoredByGit(path)) return [];
    return name.endsWith(".tgz")
      ? name.replace(/(?:-v?\d+\..*)?\.tgz$/, "")
      : textAt(sources.documents(path)[0]?.value, "name");
  });
  // The digest has the URL that an alias stands for, which only Argo CD knows.
  const hasAlias = wanted.some(({ repository }) => /^(?:@|alias:)/.test(String(repository)));
  if (hasAlias || !wanted.every(isPlain) || wanted.every(({ name }) => present.includes(String(name)))) return;
  const lists = JSON.stringify([wanted, dependenciesOf(lock.value)].map((list) => list.map(encoded)));
  const text = lists.replace(/[<>&]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
  if (textAt(lock.value, "digest") === `sha256:${checksum(Buffer.from(text))}`) return;
  const reason = "Chart.lock was made for other dependencies than Chart.yaml has; run helm dependency update";
  throw new NotBuilt("invalid", reason, sources.isRemote(file) ? undefined : { file, line: lineOf(lock, ["digest"]) });
}
