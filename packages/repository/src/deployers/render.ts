// Puts the output of each root in place of the files that it is made from, and names each root that has none. Every
// other file stays as it is.

import { availableParallelism } from "node:os";
import { dirname, relative, sep } from "node:path";
import pLimit from "p-limit";
import { findManifests } from "../documents/find-manifests.js";
import { type InputText, type Omission, type RootIssue, rootEntry } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { TEMPLATES } from "../documents/templates.js";
import { describeError } from "../files/files.js";
import { type Declaration, NotBuilt, type Output, type RenderOptions, type Root } from "./deployer.js";
import { knownObject, lineOfOrigin, ObjectIndex } from "./known-objects.js";
import { DEPLOYERS, deployerOfFile, deployerOfObject } from "./list.js";
import { omissionsOf } from "./omissions.js";
import { SharedOutputs } from "./shared-outputs.js";
import { SourceFiles } from "./source-files.js";

/** A Flux Kustomization that patches itself would otherwise lead to ever new ones. */
const MAX_DEPTH = 16;
const GROUPS: string[] = DEPLOYERS.flatMap(({ kinds = {} }) => Object.keys(kinds));

/** A root, with the file and any object that asks for it. */
type Found = Root & Declaration & { manifest?: Manifest | undefined };

const placeOf = ({ line, source, path }: Manifest): string => `${line}:${source?.column}:${path}`;

/** The roots that no other one uses. A base may be incomplete by itself, so it is built only as a part of its overlays. */
function outermost(roots: readonly Found[]): Found[] {
  const users = new Map<string, Found[]>(roots.map(({ file }) => [file, []]));
  for (const root of roots) for (const file of root.files) users.get(file)?.push(root);
  const unused = roots.filter((root) => users.get(root.file)?.every((user) => user === root));
  if (unused.length > 0) return unused;
  // Flux's own Kustomization applies the folder that defines it, which makes a circle.
  const own = roots.filter((root) => root.manifest && root.files.has(root.file));
  return own.length > 0 ? own : roots.filter(({ files }) => files.size > 0).slice(0, 1);
}

/** The system may refuse a root's files, as it does a name that is too long. */
function asNotBuilt(error: NodeJS.ErrnoException): NotBuilt {
  if (error instanceof NotBuilt) return error;
  if (!error.syscall) throw error;
  return new NotBuilt("invalid", `its files cannot be copied: ${describeError(error)}`);
}

/** A template of manifests that belongs to no deployer. */
function templateEntry(input: InputText): InputText[] {
  const isTemplate = ({ skipped }: Manifest): boolean => Object.values<unknown>(TEMPLATES).includes(skipped);
  const template = /^kind *:/m.test(input.text) ? [...findManifests(input)].find(isTemplate) : undefined;
  const message = "this template is rendered by a tool that kubekinds does not run; pipe in its output";
  const root = { kind: "Template", name: input.name };
  return template
    ? [rootEntry(input.name, { code: "unchecked", message, severity: "error", line: template.line, root })]
    : [];
}

export async function renderInputs(inputs: readonly InputText[], options: RenderOptions): Promise<InputText[]> {
  const sources = new SourceFiles(inputs);
  const opened = await Promise.all(DEPLOYERS.map(async ({ load }) => (await load()).deployer(sources, options)));
  const limit = pLimit(availableParallelism());
  const builds = new Map<unknown, Promise<Output | NotBuilt>>();
  const rendered = new Set<string>();
  /** The files of the roots that were not built, each with the name of one. */
  const tried = new Map<string, string>();
  const omissionOf = omissionsOf(sources, tried);
  const shared = new SharedOutputs();
  const objects = new ObjectIndex(sources, options);
  const onObjects = new Map<InputText, Map<string, RootIssue>>();

  function rootOf(file: string, entryFile: string, manifest?: Manifest): Found[] {
    const listed = manifest ? deployerOfObject(manifest.reference) : deployerOfFile(sources.input(file));
    const known = manifest
      ? knownObject(manifest, file, options.variables)
      : { file, object: undefined, unknowns: [], originOf: () => ({ file: sources.nameOf(file) }) };
    const declaration = { ...known, entryFile, objects: objects.seenFrom(entryFile).objects };
    const roots = (listed && opened[DEPLOYERS.indexOf(listed)]?.(declaration)) ?? [];
    return roots.map((root) => ({ ...root, ...declaration, manifest }));
  }

  /** `file` is the text's own, or that of the root whose output it is. */
  function rootsIn(text: InputText, file: string, entryFile: string): Found[] {
    if ((text.module && options.buildsNothingForModules) || !GROUPS.some((group) => text.text.includes(group)))
      return [];
    return [...(text.trace ? findManifests(text) : sources.manifests(file))]
      .filter(({ hasValue, reference }) => hasValue && deployerOfObject(reference))
      .flatMap((manifest) => {
        const origin = text.trace?.(manifest, []);
        const written = origin && "manifest" in origin ? sources.pathOf(origin.manifest.input.name) : file;
        return rootOf(written, entryFile, manifest);
      });
  }

  const entry = (file: string, rootIssue: RootIssue): InputText => rootEntry(sources.nameOf(file), rootIssue);

  function report(root: Found, { verdict, message: reason, place: origin }: NotBuilt, isRepeat: boolean): InputText[] {
    const place = origin && lineOfOrigin(origin, sources);
    const { name, file, files, manifest } = root;
    const code = verdict === "invalid" ? verdict : "unchecked";
    const needs = verdict === "fetch" || verdict === "plugins" ? verdict : undefined;
    const isOnObject = manifest && (code === "unchecked" || !place);
    const at = isOnObject && place ? ` (${sources.nameOf(place.file)}:${place.line})` : "";
    const message = `${name} was not built${files.size > 0 ? ", so its files are checked as they stand" : ""}: ${reason}${at}`;
    const issue: RootIssue = { code, needs, message, severity: "error", line: place?.line ?? 1 };
    if (isOnObject) {
      onObjects.set(manifest.input, (onObjects.get(manifest.input) ?? new Map()).set(placeOf(manifest), issue));
      return [];
    }
    // A kind and a name let an ignore choose it.
    const folder = relative(sources.topOf(file), dirname(file)).replaceAll(sep, "/") || ".";
    if (code === "unchecked")
      issue.root = { kind: deployerOfFile(sources.input(file))?.file?.kind ?? null, name: folder };
    return isRepeat ? [] : [entry(place?.file ?? file, issue)];
  }

  async function render(root: Found, depth: number): Promise<InputText[]> {
    if (depth > MAX_DEPTH) return report(root, new NotBuilt("invalid", `it is over ${MAX_DEPTH} roots deep`), false);
    const earlier = builds.get(root.key ?? root);
    const build = earlier ?? limit(root.build).catch(asNotBuilt);
    builds.set(root.key ?? root, build);
    const result = await build;
    for (const file of root.files) result instanceof NotBuilt ? tried.set(file, root.name) : rendered.add(file);
    const named = { name: root.name, rootFile: sources.nameOf(root.file) };
    if (result instanceof NotBuilt) return [{ ...named, text: "" }, ...report(root, result, earlier !== undefined)];
    if (earlier) return [];
    const { issues = [], ...built } = result;
    const output = { ...named, ...built };
    const warnings = issues.map(({ origin, ...issue }) => {
      const { file, line } = origin ? lineOfOrigin(origin, sources) : { file: root.file, line: 1 };
      return entry(file, { ...issue, line });
    });
    objects.addOutput(output, root.file, root.entryFile);
    const children = rootsIn(output, root.file, root.entryFile);
    shared.add(root, output, children);
    const outputs = await Promise.all(children.map((child) => render(child, depth + 1)));
    return [...warnings, ...(output.text.trim() ? [output] : []), ...outputs.flat()];
  }

  const outputs: InputText[] = [];
  const started = new Map<Found, Omission | undefined>();
  let pending = [
    ...sources.given.flatMap((file) => rootsIn(sources.input(file), file, file)),
    ...sources.given.flatMap((file) => rootOf(file, file)),
  ];
  while (pending.length > 0) {
    const roots = new Set(outermost(pending));
    // Flux's own Kustomization is applied by the root that it asks for.
    for (const root of roots)
      started.set(root, root.manifest && !root.files.has(root.file) ? omissionOf(root.file) : undefined);
    const texts = await Promise.all([...roots].map((root) => render(root, 0))).finally(limit.clearQueue);
    for (const text of texts.flat()) outputs.push(text);
    // Objects are applied one by one, so those in a root that failed are still followed.
    const isDone = (root: Found): boolean => rendered.has(root.file) || (!root.manifest && tried.has(root.file));
    pending = pending.filter((root) => !roots.has(root) && !isDone(root));
  }
  for (const [root, omission] of started) shared.ask(root, omission);
  const standing = inputs.filter(({ name }) => !rendered.has(sources.pathOf(name)));
  // Those in a chart are unread, and the chart's own entry stands for them.
  for (const input of standing.filter(({ unread, text }) => !unread && /\{[{%]|#@/.test(text)))
    outputs.push(...templateEntry(input));
  return [...outputs, ...standing].map((text) => {
    const issues = onObjects.get(text);
    const omission = text.rootFile ? undefined : omissionOf(sources.pathOf(text.name));
    const marked = omission ? { ...text, omission } : text;
    return issues ? { ...marked, rootIssueOf: (manifest) => issues.get(placeOf(manifest)) } : marked;
  });
}
