// Decides what is printed. People pipe it to kubectl, so it has no object that nothing would apply, and no value of ours.
import { type KindRegistry, typeOf } from "@kubekinds/cluster/internal";
import {
  inNamespace,
  type Manifest,
  renderedForm,
  type Variables,
  WHOLLY_ENCRYPTED,
} from "@kubekinds/repository/internal";
import { omissionsAmong } from "@kubekinds/repository/internal/deployers";
import type { Fields } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import type { Result } from "../../pipeline/result.js";
import { isApplied } from "../../pipeline/verdicts.js";
import { describeResource } from "../reporters/wording.js";
import type { Document } from "./order.js";

export interface Entry {
  manifest: Manifest;
  resource: Result["resource"];
  kinds: KindRegistry;
}

/** `isLoss`: something would be applied that is not printed. */
export interface Outcome {
  document?: Document;
  note?: string | undefined;
  isLoss?: boolean;
}

/** What a broken root would take in cannot be known, so any base or file that no object asks for may be a part of it. */
const BROKEN: Outcome = {
  note: "a root is broken, so only what Flux or Argo CD deploys is printed, and the rest may be its parts; mend it, or name other folders",
  isLoss: true,
};

function isBrokenRoot({ manifest }: Entry): boolean {
  const { rootIssue, rootIssuesOf, omission } = manifest.input;
  // An object that nothing applies has no parts among the rest.
  if (omission && !omission.isLoss) return false;
  return [rootIssue, ...(rootIssuesOf?.(manifest) ?? [])].some(
    (issue) => issue?.code === "invalid" && issue.severity === "error",
  );
}

export function outcomesOf(entries: readonly Entry[], variables: Variables | undefined): Outcome[] {
  if (!entries.some(isBrokenRoot)) return outcomesAmong(entries, variables);
  return [
    BROKEN,
    ...outcomesAmong(
      entries.filter(({ manifest }) => manifest.input.isAskedFor),
      variables,
    ),
  ];
}

function outcomesAmong(entries: readonly Entry[], variables: Variables | undefined): Outcome[] {
  const omissionOf = omissionsAmong(entries.map(({ manifest }) => manifest));
  return entries.flatMap(({ manifest, resource, kinds }): Outcome | Outcome[] => {
    const { name, rootIssue, rootIssuesOf, sendingOf, omission: ofText, kustomize, discovered } = manifest.input;
    const subject = `${resource.file}:${resource.line}: ${describeResource(resource) || "a document"}`;
    const lost = (reason: string): Outcome => ({ note: `${subject} is left out, because ${reason}`, isLoss: true });
    // An ignore takes the issue out of the report, but the root's objects are still missing.
    const isReported = resource.issues.some(({ code, severity }) => code === "unchecked" && severity === "error");
    const unbuilt = (note: string): Outcome => ({ note: isReported ? undefined : note, isLoss: true });
    if (rootIssue?.root?.kind) return unbuilt(`${name}: ${rootIssue.message}`);
    if (manifest.skipped === WHOLLY_ENCRYPTED)
      return { note: `${name} is left out, because it is ${WHOLLY_ENCRYPTED}`, isLoss: true };
    if (kustomize?.patch && !discovered) return { note: `${subject} is left out, because it is a patch` };
    if (!isApplied(manifest)) return {};
    const sending = sendingOf?.(manifest);
    const omission = omissionOf(manifest) ?? sending?.omission;
    if (omission)
      return { note: `${ofText ? name : subject} is left out, because ${omission.reason}`, isLoss: omission.isLoss };
    const { value: rendered, note } = renderedForm(manifest, variables);
    const value = inNamespace(rendered, sending?.namespace, kinds);
    if (!typeOf(value)) return lost("it does not say its apiVersion and kind");
    const deployed = rootIssuesOf?.(manifest)?.find(({ severity }) => severity === "error");
    try {
      const document = { object: value as Fields, text: toYaml([value]) };
      return [
        { document, note: note && `${subject} ${note}` },
        { note: sending?.note && `${name} ${sending.note}` },
        deployed ? unbuilt(`${subject}: ${deployed.message}`) : {},
      ];
    } catch (error) {
      // JSON can escape half of a surrogate pair, and YAML cannot.
      return lost(((error as Error).cause as Error).message);
    }
  });
}
