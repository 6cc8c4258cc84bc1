// The parts of a pod that the server does not check.
import { type Exemption, ImageVolume, type RuleContext } from "@kubekinds/runtime/internal";
import { CONTAINER_LISTS, type Spec } from "./parts.js";

/** Without the gate ImageVolume, `dropImageVolumes` removes each image volume and all its mounts. */
function imageVolumes(spec: Spec): Exemption[] {
  const dropped: Exemption[] = [];
  const names = new Set<unknown>();
  spec.volumes?.forEach(({ name, image }, index) => {
    if (!image) return;
    names.add(name);
    dropped.push({ path: ["volumes", index] });
  });
  for (const list of CONTAINER_LISTS) {
    spec[list]?.forEach(({ volumeMounts }, container) => {
      for (const [index, { name }] of volumeMounts?.entries() ?? [])
        if (names.has(name)) dropped.push({ path: [list, container, "volumeMounts", index] });
    });
  }
  return dropped;
}

export function exemptPodSpec(spec: Spec, context: RuleContext): Exemption[] {
  const exemptions = context.enabled(ImageVolume) ? [] : imageVolumes(spec);
  // In 1.34, `validateInitContainers` looks at restart rules only if the container has a restartPolicy.
  spec.initContainers?.forEach(({ restartPolicy }, index) => {
    if (restartPolicy != null || context.release !== 34) return;
    for (const field of ["restartPolicy", "restartPolicyRules"])
      exemptions.push({ path: ["initContainers", index, field] });
  });
  return exemptions;
}
