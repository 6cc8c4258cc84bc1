// The variables of a Kustomization, and what stops Flux when it substitutes them. resolve.ts does the substituting.
import { mapAt, matchesAt, objectsAt, textAt } from "@kubekinds/cluster/internal";
import { didYouMean, exactJson, MAX_ISSUES, nearest, setOwn, valueAt } from "@kubekinds/runtime/internal";
import {
  allowsSubstitution,
  MALFORMED,
  type Substitution,
  type SubstitutionFault,
  substitutionFaults,
} from "../../applies/resolve.js";
import { findManifests } from "../../documents/find-manifests.js";
import type { Origin } from "../../documents/input-text.js";
import type { Manifest } from "../../documents/manifest.js";
import { type Declaration, type Output, type OutputIssue, type RenderOptions, uncheckedWarning } from "../deployer.js";
import { errorAt, unknownsAt } from "./fields.js";
import { holderAt } from "./holders.js";
import { installationOf } from "./installation.js";

export interface PostBuild {
  /** All that `finish` depends on. */
  key: unknown;
  /** Adds the variables and the issues. */
  finish(output: Output): Output;
}

const NAME = /^[_a-z]\w*$/i;
const REFERENCES = "spec.postBuild.substituteFrom.*";

const namesIn = (text: string): string[] => [...text.matchAll(/(?<!\$)\$\{(\w+)/g)].map(([, name = ""]) => name);

const manifestsOf = (output: Output): Manifest[] =>
  [...findManifests({ ...output, name: "" })].filter(({ hasValue }) => hasValue);

/**
 * For a Kustomization with no postBuild, whose files have these `texts`. If they use a variable of the cluster's other
 * Kustomizations, postBuild was forgotten or a webhook adds it, and nothing here tells which.
 */
export function noPostBuild(
  declaration: Declaration,
  title: string,
  texts: string[],
  options: RenderOptions,
): PostBuild {
  const used = new Set(texts.flatMap(namesIn));
  const others = used.size > 0 ? declaration.objects.ofKind("kustomize.toolkit.fluxcd.io", "Kustomization") : [];
  const holders = others.flatMap((other) =>
    objectsAt(other.object, REFERENCES)
      .filter(({ value }) => /^(?:ConfigMap|Secret)$/.test(String(value.kind)) && textAt(value, "name"))
      .map(({ path }) => holderAt({ ...declaration, ...other }, path, options)),
  );
  const names = [...used].filter((name) => holders.some(({ entries }) => entries.has(name)));
  const titles = new Set(holders.map((holder) => holder.title));
  // What a Kustomization or its variables say is meant for that one's own substitution.
  const nameIn = ({ reference: { kind, name }, source }: Manifest): string | undefined =>
    kind === "Kustomization" || titles.has(`${kind} ${name}`)
      ? undefined
      : namesIn(source?.text ?? "").find((each) => names.includes(each));
  return {
    key: names,
    finish(output) {
      const name = names.length > 0 && manifestsOf(output).map(nameIn).find(Boolean);
      if (!name) return output;
      const warning = `${title} has no postBuild, so \${${name}} stays as it is, unless the cluster adds one`;
      const variables: Substitution = { values: {}, others: "unknown", isFor: (manifest) => !!nameIn(manifest) };
      return { ...output, variables, issues: [...(output.issues ?? []), ...uncheckedWarning(warning)] };
    },
  };
}

/** A later source of variables goes over an earlier one, and `substitute` over all. */
export function postBuildOf(declaration: Declaration, title: string, options: RenderOptions): PostBuild {
  const { object } = declaration;
  const holders = matchesAt(object, REFERENCES).map(({ path }) => holderAt(declaration, path, options));
  const values: Substitution["values"] = {};
  const badNames: OutputIssue[] = [];
  function add(name: string, value: string | undefined, isSecret: boolean, originOf: () => Origin | undefined): void {
    setOwn(values, name, { value, isSecret });
    const reason = "a variable's name has only letters, digits and _, and starts with no digit";
    if (!NAME.test(name))
      badNames.push(errorAt(originOf(), `${title} fails on the key ${JSON.stringify(name)}: ${reason}`));
  }
  for (const { entries, isSecret } of holders)
    for (const [name, { text, words, originOf }] of entries)
      add(name, words.length > 0 ? undefined : text, isSecret, () => originOf(true));
  for (const [name, value] of Object.entries(mapAt(object, "spec", "postBuild", "substitute"))) {
    const path = ["spec", "postBuild", "substitute", name];
    add(name, unknownsAt(declaration, ...path).length > 0 ? undefined : (value ?? ""), false, () =>
      declaration.originOf(path, true),
    );
  }

  const hasAny =
    Object.keys(values).length > 0 || textAt(object, "spec", "postBuild", "substituteStrategy") === "Always";
  const states = holders.map(({ state }) => state);
  // An optional holder may be absent, so a default must hold. With no other variable, it decides whether any is substituted.
  const others = states.includes("open")
    ? "unknown"
    : !states.includes("absent")
      ? "unset"
      : hasAny
        ? "default"
        : "unknown";
  const variables: Substitution | undefined =
    hasAny || others !== "unset"
      ? { values, others, commonMetadata: valueAt(object, ["spec", "commonMetadata"]) }
      : undefined;
  const { isStrict, isStrictInEveryForm } = installationOf(declaration.objects, options);
  const unfound = holders.flatMap(({ issues }) => issues);

  const isFatal = ({ unset }: SubstitutionFault): boolean =>
    !unset || (!!isStrict && (unset.form === "bare" || isStrictInEveryForm));

  function faultsOf(manifest: Manifest): OutputIssue[] {
    const faults = [
      ...new Map(substitutionFaults(manifest, options.variables).map((fault) => [exactJson(fault), fault])).values(),
    ];
    faults.sort((a, b) => Number(isFatal(b)) - Number(isFatal(a)));
    return faults.slice(0, MAX_ISSUES).map((fault) => {
      const { path, unset } = fault;
      const origin = manifest.input.trace?.(manifest, path);
      if (!unset) return errorAt(origin, `${title} fails here: ${MALFORMED}`);
      const subject = `${title} has no variable ${unset.name}`;
      const hint = didYouMean(nearest(unset.name, Object.keys(values)));
      if (isFatal(fault)) return errorAt(origin, `${subject}, so Flux fails${hint}`);
      const outcome = `so Flux takes it to be empty${isStrict === undefined ? ", or from 2.9 on fails" : ""}`;
      return { code: "not-found", severity: "warning", message: `${subject}, ${outcome}${hint}`, origin };
    });
  }

  return {
    key: [
      variables,
      unfound.map(({ message }) => message),
      variables && others === "unset" && [isStrict, isStrictInEveryForm],
    ],
    finish(built) {
      const output = { ...built, variables };
      const manifests = variables ? manifestsOf(output).filter((manifest) => allowsSubstitution(manifest.read())) : [];
      const faults = manifests.length > 0 ? [...badNames, ...manifests.flatMap(faultsOf)] : [];
      return { ...output, issues: [...(built.issues ?? []), ...unfound, ...faults] };
    },
  };
}
