// A LimitRange's min, max and maxLimitRequestRatio, after PodValidateLimitFunc in the LimitRanger plugin.
import type { PathSegment } from "@kubekinds/runtime/internal";
import { describeMember } from "../store/identity.js";
import { type Amounts, amountsOf, podAmountsOf, type Quantities, type Side, showAmount } from "./amounts.js";
import { type Limit, placeIn } from "./limit-defaults.js";
import { containersOf, type Pod } from "./pods.js";
import type { Fault } from "./request.js";

/** A container, a whole pod or a claim. */
interface Consumer extends Record<Side, Amounts> {
  /** Completes "for each …". */
  noun: string;
  pathOf(side: Side, name: string): PathSegment[];
  /** How a message speaks of an amount, where the path does not. */
  subject(side: Side, name: string): string;
}

type Bound = "min" | "max" | "maxLimitRequestRatio";

function objectionsTo(consumer: Consumer, limit: Limit, required: Record<"min" | "max", Side>): Fault[] {
  const objections: Fault[] = [];
  const object = (bound: Bound, side: Side, name: string, found: string, demand: string): void => {
    const rule = `${describeMember(limit.member)} ${demand} ${limit.item[bound]?.[name]} for each ${consumer.noun}`;
    const message = `${consumer.subject(side, name)}is ${found}, but ${rule}`;
    objections.push({ path: consumer.pathOf(side, name), message, related: placeIn(limit, bound, name) });
  };
  for (const bound of ["min", "max"] as const) {
    const demand = bound === "min" ? "demands at least" : "allows at most";
    for (const [name, enforced] of amountsOf(limit.item[bound])) {
      const breaks = (side: Side): boolean => {
        const amount = consumer[side].get(name);
        if (amount === undefined) return side === required[bound];
        return bound === "min" ? amount < enforced : amount > enforced;
      };
      const side = ([required[bound], "requests", "limits"] as const).find(breaks);
      if (!side) continue;
      const amount = consumer[side].get(name);
      const found = amount === undefined ? "not set" : showAmount(amount, limit.item[bound]?.[name] ?? 0);
      object(bound, side, name, found, demand);
    }
  }
  for (const [name, enforced] of consumer.noun === "claim" ? [] : amountsOf(limit.item.maxLimitRequestRatio)) {
    const [request, most] = [consumer.requests.get(name), consumer.limits.get(name)];
    const demand = "allows a ratio of limit to request of at most";
    // The server divides in floating point, so a ratio that is exactly the bound may come out above it.
    const ratio = Number(most) / Number(request);
    if (!request || !most)
      object("maxLimitRequestRatio", request ? "limits" : "requests", name, "zero or not set", demand);
    else if (ratio * 1000 > Number(enforced)) {
      object("maxLimitRequestRatio", "limits", name, `${Number(ratio.toFixed(3))} times the request`, demand);
    }
  }
  return objections;
}

function consumerAt(noun: string, path: PathSegment[], requests: Quantities, limits?: Quantities): Consumer {
  const pathOf = (side: Side, name: string): PathSegment[] => [...path, "resources", side, name];
  return { noun, requests: amountsOf(requests), limits: amountsOf(limits), pathOf, subject: () => "" };
}

function wholePod(pod: Pod): Consumer {
  return {
    noun: "pod",
    requests: podAmountsOf(pod, "requests"),
    limits: podAmountsOf(pod, "limits"),
    pathOf: (side, name) =>
      pod.spec?.resources?.[side]?.[name] === undefined ? ["spec", "containers"] : ["spec", "resources", side, name],
    subject: (side, name) => `the pod's total ${name} ${side === "limits" ? "limit" : "request"} `,
  };
}

export function podOutOfBounds(pod: Pod, limits: readonly Limit[]): Fault[] {
  return limits.flatMap((limit) => {
    const { type } = limit.item;
    const containers = type === "Container" ? containersOf(pod) : [];
    const consumers = containers.map(([{ resources }, path]) =>
      consumerAt("container", path, resources?.requests, resources?.limits),
    );
    if (type === "Pod") consumers.push(wholePod(pod));
    return consumers.flatMap((consumer) => objectionsTo(consumer, limit, { min: "requests", max: "limits" }));
  });
}

/** Only a claim's requests count, for both bounds. */
export function claimOutOfBounds(requests: Quantities, limits: readonly Limit[]): Fault[] {
  return limits
    .filter(({ item }) => item.type === "PersistentVolumeClaim")
    .flatMap((limit) =>
      objectionsTo(consumerAt("claim", ["spec"], requests), limit, { min: "requests", max: "requests" }),
    );
}
