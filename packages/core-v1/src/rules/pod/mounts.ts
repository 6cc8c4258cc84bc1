// Mounts and devices, within a container and against the pod's volumes.
import { duplicate, type Report, unique, type Wire } from "@kubekinds/runtime/internal";
import type { IVolume, IVolumeMount } from "../../../generated/types.js";
import { type AnyContainer, dangling, type Spec } from "./parts.js";

type Volume = Wire<IVolume>;
export type Volumes = Map<unknown, Volume> | undefined;

export function checkVolumeMount(mount: Wire<IVolumeMount>, report: Report): void {
  if (mount.subPath && mount.subPathExpr) report.forbidden("subPathExpr", "together with subPath; keep one of them");
  const mode = mount.recursiveReadOnly;
  if (mode && mode !== "Disabled" && (!mount.readOnly || (mount.mountPropagation ?? "None") !== "None"))
    report.forbidden("recursiveReadOnly", 'unless readOnly is true, and mountPropagation is unset or "None"');
}

export function verifyPropagation({ volumeMounts, securityContext }: AnyContainer, report: Report): void {
  if (securityContext?.privileged) return;
  volumeMounts?.forEach(({ mountPropagation }, index) => {
    if (mountPropagation === "Bidirectional")
      report.forbidden(["volumeMounts", index, "mountPropagation"], 'to "Bidirectional" in an unprivileged container');
  });
}

export function verifyDevices({ volumeDevices, volumeMounts }: AnyContainer, report: Report): void {
  const names = new Set(volumeMounts?.map((mount) => mount.name));
  const paths = new Set(volumeMounts?.map((mount) => mount.mountPath));
  const expected = "differ from those in volumeMounts";
  unique(volumeDevices, report, "name", "volumeDevices");
  unique(volumeDevices, report, "devicePath", "volumeDevices");
  volumeDevices?.forEach(({ name, devicePath }, index) => {
    if (names.has(name)) report.invalid(["volumeDevices", index, "name"], name, expected, "duplicate");
    if (paths.has(devicePath))
      report.invalid(["volumeDevices", index, "devicePath"], devicePath, expected, "duplicate");
  });
}

/** Also refuses a name that is used twice. */
export function volumesByName({ volumes }: Spec, report: Report): Volumes {
  if (!volumes) return;
  const byName = new Map<unknown, Volume>();
  for (let index = 0; index < volumes.length; index++) {
    const volume = volumes[index] as Volume;
    const earlier = byName.get(volume.name);
    // Before 1.35, the server drops an image volume.
    if (earlier && (report.release >= 35 || !(earlier.image || volume.image)))
      duplicate(volume.name, report, ["volumes", index, "name"]);
    else byName.set(volume.name, volume);
  }
  return byName;
}

/** A volume with no source is one too. */
function isEmptyDir(volume: Volume): boolean {
  return !!volume.emptyDir || Object.entries(volume).every(([key, source]) => key === "name" || source == null);
}

export function verifyVolumeUse(container: AnyContainer, report: Report, volumes: Volumes): void {
  const list = "the pod's volumes";
  container.volumeMounts?.forEach(({ name }, index) => {
    if (!volumes?.has(name)) dangling(name, report, ["volumeMounts", index, "name"], list);
  });
  container.volumeDevices?.forEach(({ name }, index) => {
    const volume = volumes?.get(name);
    const path = ["volumeDevices", index, "name"];
    if (!volume) dangling(name, report, path, list);
    else if (!volume.persistentVolumeClaim && !volume.ephemeral)
      report.invalid(path, name, "name a persistentVolumeClaim or ephemeral volume");
  });
  if (report.release < 35) return;
  container.env?.forEach(({ valueFrom }, index) => {
    const name = valueFrom?.fileKeyRef?.volumeName;
    if (!name) return;
    const volume = volumes?.get(name);
    const path = ["env", index, "valueFrom", "fileKeyRef", "volumeName"];
    if (!volume) dangling(name, report, path, list);
    else if (!isEmptyDir(volume)) report.invalid(path, name, "name an emptyDir volume");
  });
}
