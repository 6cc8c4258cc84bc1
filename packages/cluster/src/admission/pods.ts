import type { IEphemeralContainer, IPod, IPodSpec } from "@kubekinds/core-v1";
import type { PathSegment, Wire } from "@kubekinds/runtime/internal";

/** With the server's defaults. */
export type Pod = Wire<IPod>;
export type PodSpec = Wire<IPodSpec>;
/** The three sorts of container differ only in targetContainerName. */
export type Container = Wire<IEphemeralContainer>;

type ContainerList = "containers" | "initContainers" | "ephemeralContainers";

export const CLAIM = "PersistentVolumeClaim";

export function containersOf(
  { spec }: Pod,
  lists: readonly ContainerList[] = ["initContainers", "containers"],
): [container: Container, path: PathSegment[]][] {
  return lists.flatMap((list) =>
    (spec?.[list] ?? []).map((container, index): [Container, PathSegment[]] => [container, ["spec", list, index]]),
  );
}
