// How helm sends the objects of a release, by itself or inside Flux's helm-controller.
import { annotationList, CRD, helmMethod, type Method, textAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import type { Sending, SendingOf } from "../../applies/sending.js";
import type { Manifest } from "../../documents/manifest.js";

export interface Installation {
  /** Undefined for a chart that nothing deploys, which goes wherever the run's other objects do. */
  namespace: string | undefined;
  /** Whether a document of the output is from a crds/ folder. */
  isFromCrds(manifest: Manifest): boolean;
  /** The HelmRelease, if helm-controller installs it. */
  helmRelease?: unknown;
  /** It is known to apply on the server's side, as helm 4 does. */
  isServerSide?: boolean | undefined;
}

const NO_RELEASE = "is printed as helm template would print it, with its defaults, since nothing here installs it";

/** The events that an install or an upgrade does not have. */
function hookSending(events: readonly string[], helmRelease: unknown): Sending {
  const isOff = (action: string): boolean => valueAt(helmRelease, ["spec", action, "disableHooks"]) === true;
  const routine = events.flatMap((event) => /^(?:pre|post)-(install|upgrade)$/i.exec(event)?.[1]?.toLowerCase() ?? []);
  if (routine.length > 0) return routine.every(isOff) ? { skipped: "a hook, which its HelmRelease disables" } : {};
  const isTest = events.every((event) => /^test/i.test(event));
  if (isTest && helmRelease && valueAt(helmRelease, ["spec", "test", "enable"]) !== true)
    return { skipped: "a test, which its HelmRelease does not enable" };
  return { omission: { reason: `helm runs it only as a ${events[0]} hook`, isLoss: false } };
}

export function helmSending({ namespace, isFromCrds, helmRelease, isServerSide }: Installation): SendingOf {
  const setting = (...path: string[]): unknown => valueAt(helmRelease, ["spec", ...path]);
  // A release goes on as it was installed, so only its own word tells how helm-controller applies it.
  const isServer = helmRelease
    ? setting("install", "serverSideApply") === true || setting("upgrade", "serverSideApply") === "enabled"
    : isServerSide;
  const applied: Method = isServer ? { apply: "server" } : {};
  if (helmRelease) applied.fieldManager = "helm-controller";
  const common = { namespace, note: helmRelease ? undefined : NO_RELEASE };
  const replacesCrds = setting("upgrade", "crds") === "CreateReplace";
  return (manifest) => {
    const object = manifest.read();
    if (isFromCrds(manifest))
      return { ...common, method: { apply: "replace", existing: replacesCrds ? undefined : "kept" } };
    const events = annotationList(object, "helm.sh/hook");
    const isTooLate = manifest.reference.kind === CRD;
    if (!events) return { ...common, method: applied, isTooLate };
    const isCreated = !isServer && !textAt(object, "metadata", "name");
    const method: Method = { ...applied, ...helmMethod(object), ...(isCreated && { apply: "replace" }) };
    return { ...common, method, isTooLate, ...hookSending(events, helmRelease) };
  };
}
