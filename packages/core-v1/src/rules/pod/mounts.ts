// Mounts and devices, within a container and against the pod's volumes.
import {
  conflict,
  duplicate,
  EnvFiles,
  ImageVolume,
  type RuleContext,
  unique,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IEnvVar, IVolume, IVolumeMount } from "../../../generated/types.js";
import { type AnyContainer, dangling, mayRepeatName } from "./parts.js";

type Volume = Wire<IVolume>;
/** A pod's volumes, by name if there are many. */
export type Volumes = Map<unknown, Volume> | Volume[] | null | undefined;

const VOLUMES = "the pod's volumes";

export function checkVolumeMount(mount: Wire<IVolumeMount>, context: RuleContext): void {
  if (mount.subPath && mount.subPathExpr) conflict(context, "subPathExpr", "subPath");
  const mode = mount.recursiveReadOnly;
  if (mode && mode !== "Disabled" && (!mount.readOnly || (mount.mountPropagation ?? "None") !== "None"))
    context.forbidden("recursiveReadOnly", 'unless readOnly is true, and mountPropagation is unset or "None"');
}

export function verifyPropagation(container: AnyContainer, context: RuleContext): void {
  const mounts = container.volumeMounts ?? [];
  for (let index = 0; index < mounts.length; index++) {
    if (mounts[index]?.mountPropagation === "Bidirectional" && !container.securityContext?.privileged)
      context.forbidden(["volumeMounts", index, "mountPropagation"], 'to "Bidirectional" in an unprivileged container');
  }
}

export function verifyDevices({ volumeDevices, volumeMounts }: AnyContainer, context: RuleContext): void {
  const names = new Set(volumeMounts?.map((mount) => mount.name));
  const paths = new Set(volumeMounts?.map((mount) => mount.mountPath));
  const expected = "differ from those in volumeMounts";
  unique(volumeDevices, context, "name", "volumeDevices");
  unique(volumeDevices, context, "devicePath", "volumeDevices");
  volumeDevices?.forEach(({ name, devicePath }, index) => {
    if (names.has(name)) context.invalid(["volumeDevices", index, "name"], name, expected, "duplicate");
    if (paths.has(devicePath))
      context.invalid(["volumeDevices", index, "devicePath"], devicePath, expected, "duplicate");
  });
}

/** Also refuses a name that is used twice. */
export function indexVolumes(volumes: Volume[], context: RuleContext): Volumes {
  if (!mayRepeatName(volumes)) return volumes;
  const byName = new Map<unknown, Volume>();
  for (let index = 0; index < volumes.length; index++) {
    const volume = volumes[index] as Volume;
    const earlier = byName.get(volume.name);
    // An image volume that is dropped clashes with no other.
    if (earlier && (context.enabled(ImageVolume) || !(earlier.image || volume.image)))
      duplicate(volume.name, context, ["volumes", index, "name"]);
    else byName.set(volume.name, volume);
  }
  return byName;
}

/** A volume with no source defaults to an emptyDir. */
function isEmptyDir(volume: Volume): boolean {
  return !!volume.emptyDir || Object.entries(volume).every(([key, source]) => key === "name" || source == null);
}

function findVolume(volumes: Volumes, name: unknown): Volume | undefined {
  if (!Array.isArray(volumes)) return volumes?.get(name);
  for (const volume of volumes) if (volume.name === name) return volume;
}

export function verifyDeviceVolumes({ volumeDevices }: AnyContainer, context: RuleContext, volumes: Volumes): void {
  volumeDevices?.forEach(({ name }, index) => {
    const volume = findVolume(volumes, name);
    const path = ["volumeDevices", index, "name"];
    if (!volume) dangling(name, context, path, VOLUMES);
    else if (!volume.persistentVolumeClaim && !volume.ephemeral)
      context.invalid(path, name, "name a persistentVolumeClaim or ephemeral volume");
  });
}

function verifyEnvFileVolume(name: string, context: RuleContext, index: number, volumes: Volumes): void {
  const volume = findVolume(volumes, name);
  const path = ["env", index, "valueFrom", "fileKeyRef", "volumeName"];
  if (!volume) dangling(name, context, path, VOLUMES);
  else if (!isEmptyDir(volume)) context.invalid(path, name, "name an emptyDir volume");
}

export function verifyMountedVolumes(mounts: Wire<IVolumeMount>[], context: RuleContext, volumes: Volumes): void {
  for (let index = 0; index < mounts.length; index++) {
    const mount = mounts[index] as Wire<IVolumeMount>;
    const volume = findVolume(volumes, mount.name);
    if (!volume) dangling(mount.name, context, ["volumeMounts", index, "name"], VOLUMES);
    else if (context.release < 33 && volume.image && (mount.subPath || mount.subPathExpr))
      context.forbidden(
        ["volumeMounts", index, mount.subPath ? "subPath" : "subPathExpr"],
        "for an image volume before Kubernetes 1.33",
      );
  }
}

export function verifyEnvFileVolumes(env: Wire<IEnvVar>[], context: RuleContext, volumes: Volumes): void {
  for (let index = 0; index < env.length; index++) {
    const name = env[index]?.valueFrom?.fileKeyRef?.volumeName;
    if (name && context.enabled(EnvFiles)) verifyEnvFileVolume(name, context, index, volumes);
  }
}
