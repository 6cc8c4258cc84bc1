import { legacyIp, preferredIp } from "@kubekinds/apimachinery/internal";
import type { Path, Report, Wire } from "@kubekinds/runtime/internal";
import type { IEndpointSubset } from "../../../generated/types.js";

/** Unspecified, loopback, link-local and link-local multicast addresses, in their preferred spelling. */
const UNROUTABLE = /^(0\.0\.0\.0$|::1?$|127\.|169\.254\.|224\.0\.0\.|fe[89ab]\w:|ff\w2:)/;

/** Text that is no address passes. */
export function routableIp(text: string, report: Report, path: Path = ""): void {
  if (UNROUTABLE.test(preferredIp(text) ?? ""))
    report.invalid(path, text, "be reachable from other nodes: not unspecified, loopback or link-local");
}

export function endpointIp(text: string, report: Report, path: Path = ""): void {
  legacyIp(text, report, path);
  routableIp(text, report, path);
}

export function namedIfSeveral(ports: readonly { name?: string | null }[], report: Report): void {
  if (ports.length < 2) return;
  for (let index = 0; index < ports.length; index++)
    if (!ports[index]?.name) report.required([index, "name"], "when there are several ports");
}

export function checkEndpointSubset({ addresses, notReadyAddresses }: Wire<IEndpointSubset>, report: Report): void {
  if (!addresses?.length && !notReadyAddresses?.length) report.required("addresses", "unless notReadyAddresses is set");
}
