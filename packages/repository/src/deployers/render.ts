// Puts the output of each root in place of the files that it is made from, and names each root that has none. Every
// other file stays as it is.

import type { Substitution } from "../applies/resolve.js";
import { findManifests } from "../documents/find-manifests.js";
import { type InputText, rootEntry } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { TEMPLATES } from "../documents/templates.js";
import type { RenderOptions } from "./deployer.js";
import { DEPLOYERS } from "./list.js";
import { omissionsOf } from "./omissions.js";
import { buildParents } from "./parents.js";
import { RootIssues } from "./root-issues.js";
import { type Asked, descendantsOf, RootTree } from "./root-tree.js";
import { markOutputs } from "./shared-outputs.js";
import { SourceFiles } from "./source-files.js";
import { buildTopRoots, filesOf } from "./top-roots.js";

const ANY_VARIABLES: Substitution = { values: {}, others: "default" };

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

function isWhole({ built }: Asked): boolean {
  return !built?.failure && !built?.issues.some(({ code, severity }) => code === "unchecked" && severity === "error");
}

export async function renderInputs(inputs: readonly InputText[], options: RenderOptions): Promise<InputText[]> {
  const sources = new SourceFiles(inputs);
  const deployers = await Promise.all(DEPLOYERS.map(async ({ load }) => (await load()).deployer(sources, options)));
  const tree = new RootTree(sources, options, deployers);
  tree.inherit(await buildParents(sources, options));
  const tops = await buildTopRoots(tree, sources);
  const all = descendantsOf(tops);
  const rendered = new Set<string>();
  /** The files of the roots that were not built, each with the name of one. */
  const tried = new Map<string, string>();
  const issues = new RootIssues(sources, all.every(isWhole));
  const outputs = new Set<InputText>();
  for (const asked of all) {
    const { root, built } = asked;
    for (const file of filesOf(asked)) built?.failure ? tried.set(file, root.name) : rendered.add(file);
    for (const entry of await issues.add(asked)) outputs.add(entry);
    if (built && (built.failure || built.output.text.trim())) outputs.add(built.output);
  }
  const omissionOf = omissionsOf(sources, tried);
  // Flux's own Kustomization is applied by the root that it asks for.
  markOutputs(tops, ({ root, ask: { manifest, known, depth } }) =>
    manifest && depth === 0 && !root.files.has(known.file) ? omissionOf(known.file) : undefined,
  );
  const standing = inputs.filter(({ name }) => !rendered.has(sources.pathOf(name)));
  // Those in a chart are unread, and the chart's own entry stands for them.
  const templates = standing.filter(({ unread, text }) => !unread && /\{[{%]|#@/.test(text)).flatMap(templateEntry);
  // Where Flux substitutes, a file that no root applies as yet is written with variables too.
  const variables = [...outputs].some((output) => output.variables) ? ANY_VARIABLES : undefined;
  return [...outputs, ...templates, ...standing].map((text) => {
    const omission = text.rootFile ? undefined : omissionOf(sources.pathOf(text.name));
    return omission ? { variables, ...issues.mark(text), omission } : issues.mark(text);
  });
}
