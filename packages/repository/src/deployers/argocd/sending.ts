// How Argo CD's application controller sends the objects of an Application.
import { annotationList, argoHookMethod, argoMethod, mapAt, textAt, textsAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { deployerError, type Sending, type SendingOf } from "../../applies/sending.js";
import { findManifests } from "../../documents/find-manifests.js";
import type { KnownObject, Output } from "../deployer.js";
import { tracingNamespace } from "../namespace-origin.js";

const SYNC_OPTIONS = "argocd.argoproj.io/sync-options";
const NEVER_RUN = "a hook that Argo CD never runs";
const PHASES = ["PreSync", "Sync", "PostSync", "SyncFail", "PreDelete", "PostDelete"];
const HELM_PHASES: Map<string, string> = new Map([
  ["pre-install", "PreSync"],
  ["pre-upgrade", "PreSync"],
  ["post-install", "PostSync"],
  ["post-upgrade", "PostSync"],
  ["pre-delete", "PreDelete"],
  ["post-delete", "PostDelete"],
]);

const syncOptionsOf = (application: unknown): string[] =>
  textsAt(application, "spec.syncPolicy.syncOptions.*").map(({ value }) => value);

/** Undefined for an ordinary object, and empty for a hook that Argo CD never runs. */
function phasesOf(object: unknown): string[] | undefined {
  const [own, helms] = ["argocd.argoproj.io/hook", "helm.sh/hook"].map((key) => annotationList(object, key));
  if (!own && (!helms || helms.join() === "crd-install")) return undefined;
  const phases = own?.filter((phase) => PHASES.includes(phase)) ?? [];
  if (phases.length > 0 || own?.includes("Skip")) return phases;
  return helms?.flatMap((event) => HELM_PHASES.get(event) ?? []) ?? [];
}

function hookSending(object: unknown, phases: readonly string[], application: unknown): Sending {
  const [phase] = phases.filter((each) => !each.endsWith("Delete")).sort((a, b) => b.length - a.length);
  const prefix = textAt(object, "metadata", "name") ? undefined : textAt(object, "metadata", "generateName");
  // Argo CD adds seven digits of the commit, the phase and the time. Only a single git source is sure to have a commit.
  const revision = textAt(application, "spec", "source", "path") ? "0000000" : "0";
  const isRoutine = phases.some((each) => each.endsWith("Sync"));
  return {
    name: prefix && `${prefix}${revision}-${(phase ?? "").toLowerCase()}-${"0".repeat(10)}`,
    omission: isRoutine ? undefined : { reason: `Argo CD runs it only as a ${phases[0]} hook`, isLoss: false },
  };
}

function argoSending(application: unknown): SendingOf {
  const syncOptions = syncOptionsOf(application);
  const namespace = textAt(application, "spec", "destination", "namespace");
  const needsNamespace = "its Application has no spec.destination.namespace";
  return (manifest) => {
    const object = manifest.read();
    const phases = phasesOf(object);
    if (phases?.length === 0) {
      // What is marked Skip is never sent, but a sync fails if it lacks a namespace.
      const isMarked = annotationList(object, "argocd.argoproj.io/hook")?.includes("Skip");
      return isMarked && !namespace && !textAt(object, "metadata", "namespace")
        ? { needsNamespace, omission: { reason: `it is ${NEVER_RUN}`, isLoss: false } }
        : { namespace, skipped: NEVER_RUN };
    }
    const own = annotationList(object, SYNC_OPTIONS) ?? [];
    const { apply = "client", ...method } = {
      ...(phases && argoHookMethod(object)),
      ...argoMethod(object, syncOptions),
    };
    // A server-side apply refuses an unknown field whatever the client asks for.
    const isLenient = apply !== "server" && [...own, ...syncOptions].includes("Validate=false");
    const clash = "has Force=true, which Argo CD cannot combine with a server-side apply; add Replace=true";
    return {
      method: { apply, ...method, fieldManager: "argocd-controller", unknownFields: isLenient ? "warning" : undefined },
      ...(namespace ? { namespace } : { needsNamespace }),
      ...(phases && hookSending(object, phases, application)),
      findings:
        apply === "server" && own.includes("Force=true")
          ? [deployerError("invalid", ["metadata", "annotations", SYNC_OPTIONS], clash)]
          : undefined,
    };
  };
}

/**
 * An Application's output, as its controller sends it. Under CreateNamespace, the labels that it gives the namespace
 * decide what is admitted there, so that Namespace is judged with the rest.
 */
export function asSynced(built: Output, { object: application, originOf }: KnownObject): Output {
  const sendingOf = argoSending(application);
  const metadataPath = ["spec", "syncPolicy", "managedNamespaceMetadata"];
  const name = textAt(application, "spec", "destination", "namespace");
  const origin = name ? originOf(["spec", "destination", "namespace"]) : undefined;
  const output = { ...built, trace: tracingNamespace(built.trace, origin) };
  const isNamespace = ({ reference }: Parameters<SendingOf>[0]): boolean =>
    reference.kind === "Namespace" && reference.name === name;
  if (
    !syncOptionsOf(application).includes("CreateNamespace=true") ||
    !name ||
    !valueAt(application, metadataPath) ||
    [...findManifests({ name, text: output.text })].some(isNamespace)
  )
    return { ...output, sendingOf };
  const [labels, annotations] = ["labels", "annotations"].map((key) => mapAt(application, ...metadataPath, key));
  const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name, labels, annotations } };
  const omission = { reason: "Argo CD makes it under CreateNamespace, and no source has it", isLoss: false };
  return {
    ...output,
    text: `${output.text}\n---\n${toYaml(namespace)}`,
    sendingOf: (manifest) => (isNamespace(manifest) ? { method: { apply: "server" }, omission } : sendingOf(manifest)),
    trace(manifest, path, atKey) {
      if (!isNamespace(manifest)) return output.trace?.(manifest, path, atKey);
      const written = path[1] === "name" ? ["spec", "destination", "namespace"] : [...metadataPath, ...path.slice(1)];
      return originOf(written, atKey);
    },
  };
}
