// How kustomize-controller sends the objects of a Kustomization.
import { fluxMethod, hasFluxMark, isIgnoredByFlux, KIND_INDEX, textAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import { deployerError, type SendingOf } from "../../applies/sending.js";

const UNDECRYPTED = "is encrypted by SOPS, and its Flux Kustomization has no spec.decryption, so Flux refuses it";

export function fluxSending(kustomization: unknown): SendingOf {
  const forces = valueAt(kustomization, ["spec", "force"]) === true;
  const decrypts = !!valueAt(kustomization, ["spec", "decryption"]);
  return (manifest) => {
    const object = manifest.read();
    // A custom kind may have this field, for an operator that decrypts it in the cluster.
    const isEncrypted = !!valueAt(object, ["sops"]) && Object.hasOwn(KIND_INDEX, textAt(object, "apiVersion") ?? "");
    if (isEncrypted && !decrypts && !hasFluxMark(object, "decrypt", "disabled"))
      return { findings: [deployerError("invalid", ["sops"], UNDECRYPTED)] };
    if (isIgnoredByFlux(object)) return { skipped: "marked so that Flux does not apply it" };
    return {
      method: { apply: "server", fieldManager: "kustomize-controller", ...fluxMethod(object, forces) },
      needsNamespace:
        "Flux has no default; set it here, in the kustomization, or as the Kustomization's targetNamespace",
    };
  };
}
