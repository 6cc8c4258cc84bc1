// A pod's ports, across its containers.
import { duplicate, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import { ContainerPort_protocol } from "../../../generated/defaults.js";
import type { IContainerPort } from "../../../generated/types.js";
import { eachContainer, type Spec, warnOfRepeat } from "./parts.js";

type Port = Wire<IContainerPort>;

export function checkContainerPort({ hostIP, hostPort }: Port, context: RuleContext): void {
  if (hostIP && !hostPort) context.warn("invalid", "hostIP", "has no effect without hostPort");
}

/** `isPod`: on the host's network, a Pod's hostPort defaults to its containerPort, and a template's does not. */
export function verifyHostPorts(spec: Spec, context: RuleContext, isPod?: boolean): void {
  const shared = new Set<string>();
  eachContainer(spec, context, ({ ports }, list) => {
    // Init containers run one at a time.
    const taken = list === "containers" ? shared : new Set<string>();
    ports?.forEach(({ containerPort, hostPort, hostIP, protocol }, index) => {
      const port = hostPort || (isPod && spec.hostNetwork && containerPort);
      if (!port) return;
      const path = ["ports", index, "hostPort"];
      const key = `${protocol || ContainerPort_protocol} ${hostIP ?? ""}:${port}`;
      if (spec.hostNetwork && list === "containers" && containerPort && port !== containerPort)
        context.invalid(path, port, `equal containerPort (${context.show(containerPort)}) when hostNetwork is true`);
      else if (taken.has(key)) duplicate(port, context, path);
      taken.add(key);
    });
  });
}

function overlap(a: Port, b: Port): boolean {
  return !a.hostPort || !b.hostPort || (a.hostPort === b.hostPort && !a.hostIP !== !b.hostIP);
}

export function warnOfRepeatedPorts(spec: Spec, context: RuleContext): void {
  const byNumber = new Map<unknown, Port>();
  const listOfNumber = new Map<unknown, unknown>();
  const ownerOfName = new Map<string, unknown>();
  eachContainer(spec, context, ({ ports }) =>
    ports?.forEach((port, index) => {
      const { name, containerPort, protocol } = port;
      const key = protocol && protocol !== ContainerPort_protocol ? protocol + containerPort : containerPort;
      const earlier = byNumber.get(key);
      if (!earlier) byNumber.set(key, port);
      else if (overlap(port, earlier))
        warnOfRepeat(
          containerPort,
          context,
          ["ports", index, "containerPort"],
          "and a patch may confuse the two",
          listOfNumber.get(key) === ports,
        );
      listOfNumber.set(key, ports);
      if (!name) return;
      // Within one container, a repeated name is an error.
      if ((ownerOfName.get(name) ?? ports) === ports) ownerOfName.set(name, ports);
      else warnOfRepeat(name, context, ["ports", index, "name"], "which Services will pick", false);
    }),
  );
}
