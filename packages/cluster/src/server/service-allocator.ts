// The cluster IPs and node ports of Services.

import type { IService, IServiceSpec } from "@kubekinds/core-v1";
import { allocatesNodePorts, fillFamilies, hasClusterIp, hasHealthCheck } from "@kubekinds/core-v1/internal/updates";
import { type Cidr, cidrContains, formatIp, type PathSegment, parseCidr, parseIp } from "@kubekinds/runtime/internal";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { Change } from "./history.js";
import type { ApiObject, ApiResource } from "./resources.js";
import { internalError, invalid } from "./status.js";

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

export class ServiceAllocator {
  /** By address or port, the uid of its Service. */
  readonly #holders: Map<string | number, string> = new Map();
  readonly #ranges: Record<string, Range> = {
    IPv4: addressRange(SERVICE_RANGES.IPv4 as string),
    IPv6: addressRange(SERVICE_RANGES.IPv6 as string),
    port: { size: LAST_NODE_PORT - FIRST_NODE_PORT + 1, next: 86, valueAt: (offset) => FIRST_NODE_PORT + offset },
  };

  follow({ groupKind, before, after }: Change): void {
    if (groupKind !== "Service") return;
    for (const value of holdingsOf(before?.read().spec as Spec)) this.#holders.delete(value);
    for (const value of holdingsOf(after?.read().spec as Spec)) this.#holders.set(value, after?.uid as string);
  }

  /** Fills in what a valid Service lacks, and refuses what it asks for and cannot have. Only storing it takes them. */
  assign(resource: ApiResource, object: ApiObject): void {
    const { spec } = object as Stored<IService>;
    if (resource.groupKind !== "Service" || !spec || !hasClusterIp(spec)) return;
    const { name = "", uid } = object.metadata;
    const demand = (value: string | number, isInRange: boolean, range: string, path: PathSegment[]): void => {
      if (isInRange && (this.#holders.get(value) ?? uid) === uid) return;
      const message = isInRange
        ? `asks for ${value}, which another Service has`
        : `asks for ${value}, which is outside ${range}`;
      throw invalid(resource, name, [{ path: ["spec", ...path], code: "invalid", message }]);
    };
    const demandPort = (port: number, path: PathSegment[]): void =>
      demand(port, port >= FIRST_NODE_PORT && port <= LAST_NODE_PORT, `${FIRST_NODE_PORT}-${LAST_NODE_PORT}`, path);

    if (spec.clusterIP && !spec.clusterIPs?.length) spec.clusterIPs = [spec.clusterIP];
    fillFamilies(spec);
    const asked = addressesOf(spec);
    const own = new Set(holdingsOf(spec));
    if (spec.clusterIP !== "None") {
      spec.clusterIPs = (spec.ipFamilies ?? []).map((family, index) => {
        const [address, range] = [asked[index], SERVICE_RANGES[family] as string];
        if (!address) return this.#take(family, own) as string;
        const cidr = parseCidr(range) as Cidr;
        const isInRange = cidrContains(cidr, parseIp(address) ?? []) && address !== formatIp(cidr.network);
        demand(address, isInRange, range, ["clusterIPs"]);
        return address;
      });
      spec.clusterIP = spec.clusterIPs[0] as string;
    }
    // The protocols of one port share its node port.
    const shared = new Map(
      spec.ports?.flatMap(({ port, nodePort }) => (nodePort ? [[port, nodePort] as const] : [])).reverse(),
    );
    for (const [index, port] of (spec.ports ?? []).entries()) {
      if (port.nodePort) demandPort(port.nodePort, ["ports", index, "nodePort"]);
      else if (allocatesNodePorts(spec)) {
        port.nodePort = shared.get(port.port) ?? (this.#take("port", own) as number);
        shared.set(port.port, port.nodePort);
      }
    }
    if (!hasHealthCheck(spec)) return;
    spec.healthCheckNodePort ??= this.#take("port", own) as number;
    try {
      demandPort(spec.healthCheckNodePort, ["healthCheckNodePort"]);
    } catch (error) {
      throw internalError((error as Error).message);
    }
  }

  #take(rangeName: string, own: Set<string | number>): string | number {
    const range = this.#ranges[rangeName] as Range;
    for (let tries = 0; tries < range.size; tries++) {
      const value = range.valueAt(range.next++ % range.size);
      if (!this.#holders.has(value) && !own.has(value)) return value;
    }
    throw internalError(rangeName === "port" ? "every node port is taken" : `every ${rangeName} address is taken`);
  }
}
