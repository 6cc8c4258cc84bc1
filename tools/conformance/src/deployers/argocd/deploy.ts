// What Argo CD would apply for a repository: its Applications and sets, and all that they lead to.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { loadYaml } from "@kubekinds/yaml";
import { isObject, type Json, type JsonObject, serialize, textAt, withValue } from "../../json.js";
import type { Deployed } from "../comparison.js";
import { git } from "../programs.js";
import { applicationsOf, manifestsOf, Refusal, SECRET_TYPE, setBuildOptions, setClusters } from "./requests.js";
import { API_VERSION, type ArgoCd } from "./servers.js";

const isCluster = (object: JsonObject): boolean => textAt(object, "metadata", "labels", SECRET_TYPE) === "cluster";
const isDeclaration = ({ apiVersion, kind }: JsonObject): boolean =>
  apiVersion === API_VERSION && (kind === "Application" || kind === "ApplicationSet");

/** The objects in the files that render is given. A file that does not parse may be a template, and is passed over. */
async function objectsIn(folder: string, args: readonly string[]): Promise<JsonObject[]> {
  const paths = args.filter((arg) => !arg.startsWith("-"));
  const files = (await git(folder, "ls-files", "-z", "--", ...paths)).split("\0");
  return files.flatMap((file) => {
    try {
      return /\.(?:ya?ml|json)$/.test(file)
        ? loadYaml(readFileSync(resolve(folder, file), "utf8")).filter(isObject)
        : [];
    } catch {
      return [];
    }
  });
}

type Rewrite = (object: JsonObject) => JsonObject;

/** Each spelling of a remote's URL becomes a spelling of the folder's, so that it can be told again in what comes back. */
async function urlRewrites(folder: string): Promise<[toLocal: Rewrite, toWritten: Rewrite]> {
  const remotes = (await git(folder, "remote", "--verbose")).match(/(?<=\t)\S+/g) ?? [];
  const bare = (url: string): string =>
    url
      .toLowerCase()
      .replace(/^\w+:\/\/|\w+@|(?:\.git)?\/?$/g, "")
      .replace(":", "/");
  const written: string[] = [];
  const local = pathToFileURL(folder).href;
  const toLocal = (url: string): string => {
    if (!remotes.some((remote) => bare(remote) === bare(url))) return url;
    // Argo CD takes two URLs that differ only by .git for one repository, and must still do so.
    const stem = url.replace(/\.git$/, "");
    if (!written.includes(stem)) written.push(stem);
    return `${local}${"/.".repeat(written.indexOf(stem))}/${url.slice(stem.length)}`;
  };
  const localUrls = new RegExp(`${local.replace(/\W/g, "\\$&")}((?:/\\.)*)/`, "g");
  return [
    (object) => JSON.parse(serialize(object).replace(/(?:(?:https?|ssh):\/\/|git@)[\w.@:/~-]+/g, toLocal)),
    (object) => JSON.parse(serialize(object).replace(localUrls, (url, dots) => written[dots.length / 2] ?? url)),
  ];
}

/** A hook is left out unless it runs in a phase of a sync. */
function isSynced(manifest: JsonObject): boolean {
  const [own, helms] = ["argocd.argoproj.io/hook", "helm.sh/hook"].map((key) =>
    textAt(manifest, "metadata", "annotations", key),
  );
  return own ? own.includes("Sync") : !helms || /install|upgrade/.test(helms);
}

/** The application controller gives each object its namespace, and keeps the last of those with one identity. */
async function asSynced({ cluster }: ArgoCd, manifests: JsonObject[], namespace: string): Promise<JsonObject[]> {
  const objects = new Map<Json, JsonObject>();
  for (const manifest of manifests.filter(isSynced)) {
    const [apiVersion, kind] = [textAt(manifest, "apiVersion"), textAt(manifest, "kind")];
    const isNamespaced = (await cluster.route(apiVersion, kind))?.namespaced;
    const [name, own] = [textAt(manifest, "metadata", "name"), textAt(manifest, "metadata", "namespace")];
    const identity = [apiVersion.replace(/[^/]*$/, ""), kind, isNamespaced === false ? "" : own || namespace, name];
    const isGiven = isNamespaced && !own && namespace;
    objects.set(
      name ? identity.join(" ") : objects.size,
      isGiven ? withValue(manifest, ["metadata", "namespace"], namespace) : manifest,
    );
  }
  return [...objects.values()];
}

/** How our errors speak of an Application or a set. One about an Application that a set makes does not name the set. */
function subjectOf(object: JsonObject): RegExp {
  const name = textAt(object, "metadata", "name").replace(/\W/g, "\\$&");
  const ofMade = object.kind === "Application" ? `"${name}" would not be created` : "would not be created";
  return new RegExp(`\\b${object.kind} ${name}[ :,]|${ofMade}`);
}

/** What is in the files of `args` is applied by hand, and Argo CD does the rest. */
export async function deploy(argo: ArgoCd, folder: string, args: readonly string[]): Promise<Deployed> {
  const [toLocal, toWritten] = await urlRewrites(folder);
  const objects = await objectsIn(folder, args);
  const followed = new Set<string>();
  let subject: RegExp | undefined;
  try {
    await setClusters(argo, objects.filter(isCluster));
    await setBuildOptions(
      argo,
      objects.find((object) => textAt(object, "metadata", "name") === "argocd-cm"),
    );
    // The list grows as it is walked.
    for (const object of objects) {
      const key = serialize([object.kind, textAt(object, "metadata", "name"), object.spec]);
      if (!isDeclaration(object) || followed.has(key)) continue;
      followed.add(key);
      subject = subjectOf(object);
      const namespace = textAt(object, "spec", "destination", "namespace");
      const made =
        object.kind === "Application"
          ? await asSynced(argo, await manifestsOf(argo, toLocal(object)), namespace)
          : await applicationsOf(argo, toLocal(object));
      objects.push(...made.map(toWritten));
    }
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message, subject };
    throw error;
  }
  return { objects: objects.filter(({ apiVersion, kind }) => apiVersion && kind) };
}
