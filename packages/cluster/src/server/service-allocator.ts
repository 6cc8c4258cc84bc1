// The cluster IPs and node ports of Services.

import type { IService, IServiceSpec } from "@kubekinds/core-v1";
import {
  allocatesNodePorts,
  fillFamilies,
  hasClusterIp,
  hasHealthCheck,
  mayHaveNodePorts,
} from "@kubekinds/core-v1/internal/updates";
import type { Issue } from "@kubekinds/runtime";
import {
  type Cidr,
  cidrContains,
  formatIp,
  isRefusal,
  type PathSegment,
  parseCidr,
  parseIp,
} from "@kubekinds/runtime/internal";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import { textsAt } from "../field-patterns.js";
import type { Change } from "./history.js";
import type { ApiObject } from "./resources.js";
import { isRestored, type Write } from "./server.js";
import { internalError, invalid, StatusError } from "./status.js";
import type { StoredObject } from "./storage.js";

type Spec = Stored<IServiceSpec>;

/** The first is the default family. Each has 20 bits for its addresses. */
export const SERVICE_RANGES: Readonly<Record<string, string>> = { IPv4: "10.96.0.0/12", IPv6: "fd00:10:96::/108" };
const [FIRST_NODE_PORT, LAST_NODE_PORT] = [30000, 32767];

/** As in the real server, the start of a range is given out last, which leaves it to those who ask for a value. */
interface Range {
  size: number;
  next: number;
  valueAt(offset: number): string | number;
}

function addressRange(cidr: string): Range {
  const { network } = parseCidr(cidr) as Cidr;
  const byteOf = (offset: number, index: number): number =>
    Math.floor(offset / 256 ** (network.length - 1 - index)) % 256;
  const valueAt = (offset: number): string => formatIp(network.map((byte, index) => byte + byteOf(offset + 1, index)));
  return { size: 2 ** 20 - 2, next: 256, valueAt };
}

/** In the spelling that an IPAddress has as its name. */
export function addressesOf({ clusterIPs = [] }: Spec): string[] {
  return clusterIPs.flatMap((address) => (address === "None" ? [] : formatIp(parseIp(address) ?? [])));
}

function holdingsOf(spec: Spec = {}): (string | number)[] {
  const nodePorts = [spec.healthCheckNodePort, ...(spec.ports ?? []).map(({ nodePort }) => nodePort)];
  return [...addressesOf(spec), ...nodePorts.filter((port) => port !== undefined)];
}

/** What one Service asks for. */
interface Claim {
  own: Set<string | number>;
  problemWith(value: string | number, isInRange: boolean, range: string): string | undefined;
  /** Throws if there is a message. */
  refuse(path: PathSegment[], message: string | undefined): void;
}

export class ServiceAllocator {
  /** By address or port, the uid of its Service. */
  readonly #holders: Map<string | number, string> = new Map();
  /** The names of the IPAddress objects. */
  readonly #reserved: Set<string | number> = new Set();
  /** By the name of their ServiceCIDR. A Service gets an address in these only by asking for it. */
  readonly #addedRanges: Map<string, string[]> = new Map();
  readonly #ranges: Record<string, Range> = {
    IPv4: addressRange(SERVICE_RANGES.IPv4 as string),
    IPv6: addressRange(SERVICE_RANGES.IPv6 as string),
    port: { size: LAST_NODE_PORT - FIRST_NODE_PORT + 1, next: 86, valueAt: (offset) => FIRST_NODE_PORT + offset },
  };

  follow({ groupKind, before, after }: Change): void {
    const { name } = (after ?? before) as StoredObject;
    if (groupKind === "IPAddress.networking.k8s.io") this.#reserved[after ? "add" : "delete"](name);
    if (groupKind === "ServiceCIDR.networking.k8s.io") {
      const cidrs = after?.isDeleting ? [] : textsAt(after?.read(), "spec.cidrs.*");
      if (cidrs.length > 0)
        this.#addedRanges.set(
          name,
          cidrs.map(({ value }) => value),
        );
      else this.#addedRanges.delete(name);
    }
    if (groupKind !== "Service") return;
    for (const value of holdingsOf(before?.read().spec as Spec)) this.#holders.delete(value);
    for (const value of holdingsOf(after?.read().spec as Spec)) this.#holders.set(value, after?.uid as string);
  }

  /**
   * Fills in what a Service lacks, and refuses what it asks for and cannot have. Only storing it takes them. The server
   * does this before it validates, unless the `issues` concern the addresses.
   */
  assign(write: Write, object: ApiObject, isNew: boolean, issues: readonly Issue[] = []): void {
    const { resource } = write;
    const { spec } = object as Stored<IService>;
    if (resource.groupKind !== "Service" || !spec || !hasClusterIp(spec)) return;
    if (issues.some((issue) => isRefusal(issue) && /^spec\.(?:clusterIP|ipFamil)/.test(issue.field))) return;
    const { name = "", uid } = object.metadata;
    const claim: Claim = {
      own: new Set(holdingsOf(spec)),
      problemWith: (value, isInRange, range) => {
        if (uid && this.#holders.get(value) === uid) return undefined;
        // Another cluster has other ranges.
        if (!isInRange && !isRestored(write)) return `asks for ${value}, which is outside ${range}`;
        return this.#isTaken(value) ? `asks for ${value}, which is taken` : undefined;
      },
      refuse(path, message) {
        if (message) throw invalid(resource, name, [{ path: ["spec", ...path], code: "invalid", message }]);
      },
    };
    this.#assignAddresses(spec, claim);
    if (mayHaveNodePorts(spec)) this.#assignPorts(spec, claim, isNew);
  }

  #assignAddresses(spec: Spec, { own, problemWith, refuse }: Claim): void {
    if (spec.clusterIP && !spec.clusterIPs?.length) spec.clusterIPs = [spec.clusterIP];
    fillFamilies(spec);
    if (spec.clusterIP === "None") return;
    const asked = addressesOf(spec);
    spec.clusterIPs = (spec.ipFamilies ?? []).map((family, index) => {
      const [address, range] = [asked[index], SERVICE_RANGES[family] as string];
      if (!address) return this.#take(family, own) as string;
      const isInRange = [range, ...[...this.#addedRanges.values()].flat()]
        .flatMap((each) => parseCidr(each) ?? [])
        .some((cidr) => cidrContains(cidr, parseIp(address) ?? []) && address !== formatIp(cidr.network));
      refuse(["clusterIPs"], problemWith(address, isInRange, range));
      return address;
    });
    spec.clusterIP = spec.clusterIPs[0] as string;
  }

  /** In a new Service, the protocols of one port share a node port, and no other ports do. */
  #assignPorts(spec: Spec, { own, problemWith, refuse }: Claim, isNew: boolean): void {
    const { ports = [] } = spec;
    const problemWithPort = (port: number): string | undefined =>
      problemWith(port, port >= FIRST_NODE_PORT && port <= LAST_NODE_PORT, `${FIRST_NODE_PORT}-${LAST_NODE_PORT}`);
    const shared = new Map(
      isNew ? ports.flatMap(({ port, nodePort }) => (nodePort ? [[port, nodePort] as const] : [])).reverse() : [],
    );
    const served = new Map<number, number | undefined>();
    const seen = new Set<string>();
    for (const [index, entry] of ports.entries()) {
      if (!entry.nodePort && !allocatesNodePorts(spec)) continue;
      entry.nodePort ||= shared.get(entry.port) ?? (this.#take("port", own) as number);
      const { port, nodePort } = entry;
      const isRepeat = isNew && (served.get(nodePort) ?? port) !== port;
      refuse(
        ["ports", index, "nodePort"],
        isRepeat ? `is ${nodePort}, as another port's is` : problemWithPort(nodePort),
      );
      if (!isNew && seen.size === seen.add(`${nodePort} ${entry.protocol}`).size)
        throw new StatusError(500, "", `spec.ports has the node port ${nodePort} twice for ${entry.protocol}`);
      served.set(nodePort, port);
      if (isNew && !shared.has(port)) shared.set(port, nodePort);
    }
    if (!hasHealthCheck(spec)) return;
    spec.healthCheckNodePort ||= this.#take("port", own) as number;
    const port = spec.healthCheckNodePort;
    const problem = served.has(port) ? `is ${port}, as a node port is` : problemWithPort(port);
    if (problem) throw internalError(`spec.healthCheckNodePort ${problem}`);
  }

  #isTaken(value: string | number): boolean {
    return this.#holders.has(value) || this.#reserved.has(value);
  }

  #take(rangeName: string, own: Set<string | number>): string | number {
    const range = this.#ranges[rangeName] as Range;
    for (let tries = 0; tries < range.size; tries++) {
      const value = range.valueAt(range.next++ % range.size);
      if (!this.#isTaken(value) && !own.has(value)) return value;
    }
    throw internalError(rangeName === "port" ? "every node port is taken" : `every ${rangeName} address is taken`);
  }
}
