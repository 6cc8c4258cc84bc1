// Things of which only one object can hold each: node ports, cluster IPs, and the Services that a Rollout steers.

import { type Fields, type PathSegment, parseIp } from "@kubekinds/runtime/internal";
import { matchesAt, textAt, textsAt } from "../field-patterns.js";
import type { Finding } from "../finding.js";
import { ROLLOUT } from "../pod-templates.js";
import { describeMember, ensure, type Identity } from "../store/identity.js";
import type { Member } from "../store/member.js";
import { perStore, type Store } from "../store/store.js";
import { servicesOfRollout } from "./rollout-services.js";

export interface Claim {
  /** Equal for equal claims. */
  key: string;
  /** As a message names it. */
  subject: string;
  path: PathSegment[];
}

/** The server allocates a node port for all protocols at once. */
function nodePortsOf(service: Fields): Claim[] {
  const type = textAt(service, "spec", "type");
  if (type !== "NodePort" && type !== "LoadBalancer") return [];
  return [...matchesAt(service, "spec.ports.*.nodePort"), ...matchesAt(service, "spec.healthCheckNodePort")]
    .filter(({ value }) => typeof value === "number" && value > 0)
    .map(({ value, path }) => ({ key: `port ${value}`, subject: `node port ${value}`, path }));
}

function clusterIpsOf(service: Fields): Claim[] {
  return [...textsAt(service, "spec.clusterIP"), ...textsAt(service, "spec.clusterIPs.*")].flatMap(
    ({ value, path }) => {
      const address = parseIp(value);
      return address ? [{ key: `ip ${address}`, subject: `cluster IP ${value}`, path }] : [];
    },
  );
}

export function claimsOf({ groupKind, namespace }: Identity, object: Fields): Claim[] {
  if (groupKind === "Service") return [...nodePortsOf(object), ...clusterIpsOf(object)];
  if (groupKind !== ROLLOUT) return [];
  return servicesOfRollout(object).map(({ value, path }) => {
    const subject = describeMember({ groupKind: "Service", namespace, name: value });
    return { key: subject, subject, path };
  });
}

type Holder = [member: Member, claim: Claim];

const firstHolders: (store: Store) => Map<string, Holder> = /*#__PURE__*/ perStore((store) => {
  const holders = new Map<string, Holder>();
  for (const member of store.members) {
    if (!member.digest.claims || !store.isCurrent(member)) continue;
    for (const claim of member.digest.claims) ensure(holders, claim.key, (): Holder => [member, claim]);
  }
  return holders;
});

export function findSharedClaims(member: Member, store: Store): Finding[] {
  if (!member.digest.claims || !store.isCurrent(member)) return [];
  const findings = new Map<string, Finding>();
  for (const { key, subject, path } of member.digest.claims) {
    const given = store.context && firstHolders(store.context).get(key);
    const [holder, claim] = given && store.isCurrent(given[0]) ? given : (firstHolders(store).get(key) as Holder);
    if (holder === member || findings.has(key)) continue;
    findings.set(key, {
      path,
      code: "duplicate",
      message: `${subject} is taken by ${describeMember(holder)}`,
      severity: "error",
      source: member.groupKind === ROLLOUT ? "controller" : "apiserver",
      related: { member: holder, path: claim.path },
    });
  }
  return [...findings.values()];
}
