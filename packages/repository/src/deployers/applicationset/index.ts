// Makes the Applications of an Argo CD ApplicationSet, as its controller would.
import { textAt } from "@kubekinds/cluster/internal";
import { canonical, didYouMean, formatField, isObject, nearest, valueAt } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { type Declaration, type Deployer, NotBuilt, type Output, type OutputIssue, unbuiltRoot } from "../deployer.js";
import { lineOfOrigin } from "../known-objects.js";
import type { SourceFiles } from "../source-files.js";
import { applicationOf, faultOf } from "./applications.js";
import { knownClusters } from "./clusters.js";
import { dictsAt, type Generation, MAX_APPLICATIONS } from "./generation.js";
import { kindsOf, parametersOf } from "./generators.js";
import {
  at,
  type Dict,
  entriesOf,
  fromPlain,
  merged,
  placeOf,
  put,
  toPlain,
  type Value,
} from "./go-template/values.js";
import { decode, SET_SPEC } from "./shapes.js";
import { allInOrder, Substitution } from "./substitution.js";
import { treesFor } from "./trees.js";

/** A generator whose Applications cannot be known leaves those of the others. Any other fault stops the whole set. */
async function generateAll(generation: Generation): Promise<Dict[]> {
  const { spec, report } = generation;
  const applications: Dict[] = [];
  for (const generator of dictsAt(spec, "generators")) {
    for (const kind of kindsOf(generator)) {
      try {
        const all = await parametersOf(generator, kind, generation);
        if (applications.length + all.length > MAX_APPLICATIONS)
          throw new NotBuilt("unchecked", `the set makes over ${MAX_APPLICATIONS}`, placeOf(generator, [kind]));
        const own = (at(generator, kind, "template") ?? new Map()) as Dict;
        const template = merged(own, spec.get("template") as Dict, false, "valuesObject");
        applications.push(...(await allInOrder(all.map((one) => applicationOf(template, one, generation)))));
      } catch (error) {
        if (!(error instanceof NotBuilt) || error.verdict === "invalid") throw error;
        const needs = error.verdict === "unchecked" ? undefined : error.verdict;
        const message = `the Applications of a generator were not made: ${error.message}`;
        report({ code: "unchecked", severity: "error", message, needs, origin: error.place });
      }
    }
  }
  return applications;
}

type Surroundings = Pick<Generation, "clusters" | "treeOf" | "references">;

async function build(set: Declaration, surroundings: Surroundings, sources: SourceFiles): Promise<Output> {
  const issues = new Map<string, OutputIssue>();
  const report = (issue: OutputIssue): void => {
    issues.set(JSON.stringify([issue.message, issue.origin && lineOfOrigin(issue.origin, sources)]), issue);
  };
  const written = fromPlain(valueAt(set.object, ["spec"]), (path, atKey) =>
    set.originOf(["spec", ...path], atKey),
  ) as Dict;
  const spec = decode(written, SET_SPEC, (path, known) => {
    // Elsewhere, the schema of the kind tells of an unknown field.
    if (path.length !== 3 || path[0] !== "generators") return;
    const message = `Argo CD makes nothing of ${formatField(path)}${didYouMean(nearest(String(path[2]), known))}`;
    report({ code: "unknown-field", severity: "warning", message, origin: placeOf(written, path, true) });
  });
  for (const [index, generator] of entriesOf(written.get("generators"))) {
    if (entriesOf(generator).some(([kind, body]) => kind !== "selector" && body !== null)) continue;
    const message = "this generator is empty, so it makes nothing; one with no options is written as in clusters: {}";
    report({ code: "required", severity: "warning", message, origin: placeOf(written, ["generators", index]) });
  }
  const substitution = new Substitution(spec, sources);
  const applications = await generateAll({ ...surroundings, spec, substitution, report, made: 0 });

  const byName = new Map<Value, Dict>();
  const namespace = textAt(set.object, "metadata", "namespace");
  for (const application of applications) {
    const metadata = application.get("metadata") as Dict;
    const name = metadata.get("name") ?? "";
    const [path, reason, atKey] = faultOf(application, byName.has(name)) ?? [];
    if (path) {
      const message = `the Application ${JSON.stringify(name)} would not be created: ${reason}`;
      report({ code: "invalid", severity: "error", message, origin: placeOf(application, path, atKey) });
      continue;
    }
    // Whatever the template says, it is in the set's namespace.
    if (namespace) put(metadata, "namespace", namespace, () => set.originOf(["metadata", "namespace"]));
    else metadata.delete("namespace");
    byName.set(name, application);
  }
  const type = { apiVersion: "argoproj.io/v1alpha1", kind: "Application" };
  return {
    text: toYaml([...byName.values()].map((application) => ({ ...type, ...(toPlain(application) as object) }))),
    issues: [...issues.values()],
    trace: ({ reference }, path, atKey) =>
      placeOf(byName.get(reference.name), path, atKey) ?? set.originOf(["spec", "template"]),
  };
}

export const deployer: Deployer = (sources, options) => {
  const treesOf = treesFor(sources, options);
  return (set) => {
    const [spec, namespace] = [valueAt(set.object, ["spec"]), textAt(set.object, "metadata", "namespace")];
    const name = `ApplicationSet ${textAt(set.object, "metadata", "name") ?? ""}`.trim();
    if (!isObject(spec)) return [unbuiltRoot(name, "invalid", "its spec must be a map")];
    if (set.unknowns.some(({ path }) => path[0] === "spec"))
      return [unbuiltRoot(name, "unchecked", "a part of it is encrypted, or a variable with no value")];
    const text = canonical(spec);
    const clusters = text.includes('"clusters":') ? knownClusters(set.objects, namespace) : [];
    const known = clusters.map(({ parameters, isUnknown }) => [parameters, isUnknown]);
    const key = canonical([name, namespace, text, known, sources.topOf(set.entryFile)]);
    const surroundings = { clusters, treeOf: treesOf(set.entryFile), references: !!options.references };
    return [{ name, key, files: new Set(), build: () => build(set, surroundings, sources) }];
  };
};
