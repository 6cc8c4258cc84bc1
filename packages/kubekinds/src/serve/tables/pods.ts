// A Pod's row sums up the states of its containers. The cluster has no kubelet, but a test may write any status.
import type { IContainerStatus, IPod } from "@kubekinds/core-v1";
import type { Fields } from "@kubekinds/runtime/internal";
import { Age, all, type Columns, condition, duration, field, holds, isDeleted, Name, NONE, wide } from "./cells.js";

interface Progress {
  sidecars: number;
  /** What the first init container that holds up the Pod is doing. */
  blocked: string | undefined;
  /** The init containers that were reached. */
  reached: IContainerStatus[];
  /** The main containers, once the Pod has got to them. */
  main: IContainerStatus[] | undefined;
  isSidecar(container: IContainerStatus): boolean;
}

function exitOf({ state }: IContainerStatus): string | undefined {
  const exit = state?.terminated;
  return exit && (exit.reason || (exit.signal ? `Signal:${exit.signal}` : `ExitCode:${exit.exitCode}`));
}

const hasSucceeded = ({ state }: IContainerStatus): boolean => state?.terminated?.exitCode === 0;
const troubleOf = (container: IContainerStatus): string | undefined =>
  container.state?.waiting?.reason || exitOf(container);
const isServing = (container: IContainerStatus): boolean =>
  container.ready && !!container.state?.running && !troubleOf(container);

function progressOf(pod: Fields): Progress {
  const { spec, status } = pod as unknown as IPod;
  const declared = spec?.initContainers ?? [];
  const sidecars = new Set(declared.flatMap(({ name, restartPolicy }) => (restartPolicy === "Always" ? name : [])));
  const isSidecar = ({ name }: IContainerStatus): boolean => sidecars.has(name);
  const statuses = status?.initContainerStatuses ?? [];
  const index = statuses.findIndex((each) => !hasSucceeded(each) && !(isSidecar(each) && each.started));
  const blocker = statuses[index];
  const waiting = blocker?.state?.waiting?.reason?.replace(/^PodInitializing$/, "");
  return {
    sidecars: sidecars.size,
    blocked: blocker && `Init:${exitOf(blocker) || waiting || `${index}/${declared.length}`}`,
    reached: blocker ? statuses.slice(0, index + 1) : statuses,
    main: !blocker || holds(pod, "Initialized") ? (status?.containerStatuses ?? []) : undefined,
    isSidecar,
  };
}

function ready(pod: Fields): string {
  const { sidecars, reached, main = [], isSidecar } = progressOf(pod);
  const beside = reached.filter((each) => isSidecar(each) && each.started && each.ready && !hasSucceeded(each));
  return `${beside.length + main.filter(isServing).length}/${all(pod, "spec.containers.*").length + sidecars}`;
}

function summary(pod: Fields): string {
  const { phase = "", reason } = (pod as unknown as IPod).status ?? {};
  if (isDeleted(pod) && reason === "NodeLost") return "Unknown";
  if (isDeleted(pod) && phase !== "Succeeded" && phase !== "Failed") return "Terminating";
  const { blocked, main = [] } = progressOf(pod);
  const gated = condition(pod, "PodScheduled")?.reason === "SchedulingGated" && "SchedulingGated";
  const word = main.map(troubleOf).find(Boolean) || blocked || gated || reason || phase;
  // One container that is done does not speak for those that still run.
  if (word !== "Completed" || !main.some(isServing)) return word;
  return holds(pod, "Ready") ? "Running" : "NotReady";
}

function restarts(pod: Fields, now: number): string {
  const { reached, main, isSidecar } = progressOf(pod);
  const counted = main ? [...reached.filter(isSidecar), ...main] : reached;
  const total = counted.reduce((sum, { restartCount = 0 }) => sum + restartCount, 0);
  const times = counted.flatMap(({ lastState }) => lastState?.terminated?.finishedAt ?? []);
  const last = times.sort().at(-1);
  return total > 0 && last ? `${total} (${duration(now - Date.parse(last))} ago)` : String(total);
}

function readinessGates(pod: Fields): string {
  const gates = all(pod, "spec.readinessGates.*.conditionType");
  return gates.length > 0 ? `${gates.filter((type) => holds(pod, type)).length}/${gates.length}` : NONE;
}

export const POD: Columns = {
  Name,
  Ready: ready,
  Status: summary,
  Restarts: restarts,
  Age,
  IP: wide(field("status.podIPs.*.ip", NONE)),
  Node: wide(field("spec.nodeName", NONE)),
  "Nominated Node": wide(field("status.nominatedNodeName", NONE)),
  "Readiness Gates": wide(readinessGates),
};
