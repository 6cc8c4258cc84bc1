// A Service's clusterIP, clusterIPs, ipFamilies and ipFamilyPolicy must agree with one another.
import { legacyIp, onePerFamily, preferredIpSpelling } from "@kubekinds/apimachinery/internal";
import { ipFamily, maxSize, type Path, preferredIp, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IServiceSpec } from "../../../generated/types.js";

type Spec = Wire<IServiceSpec>;

function verifyAddress(address: string, family: string | undefined, context: RuleContext, path: Path): void {
  legacyIp(address, context, path);
  if (context.release < 33) preferredIpSpelling(address, context, path);
  if ((family === "IPv4" || family === "IPv6") && ipFamily(address) !== family && preferredIp(address))
    context.invalid(path, address, `be an ${family} address, as ipFamilies says`);
}

function verifySecondAddress({ clusterIP, clusterIPs, ipFamilies }: Spec, context: RuleContext): void {
  if (!clusterIPs || clusterIPs.length < 2) return;
  if (clusterIP === "None") context.forbidden(["clusterIPs", 1], 'after "None"');
  else verifyAddress(clusterIPs[1] as string, ipFamilies?.[1], context, ["clusterIPs", 1]);
  onePerFamily(clusterIPs, context, "clusterIPs");
  maxSize(clusterIPs, context, 2, "clusterIPs");
}

export function verifyClusterIps(spec: Spec, context: RuleContext): void {
  const { clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy } = spec;
  if (clusterIP && clusterIP !== "None") verifyAddress(clusterIP, ipFamilies?.[0], context, "clusterIP");
  if (clusterIPs?.length) {
    if (!clusterIP) context.forbidden("clusterIPs", "without clusterIP, which repeats the first of them");
    else if (clusterIPs[0] !== clusterIP) context.invalid(["clusterIPs", 0], clusterIPs[0], "be the same as clusterIP");
    verifySecondAddress(spec, context);
  }
  const hasTwoFamilies = clusterIPs?.length === 2 || (ipFamilies?.length === 2 && ipFamilies[0] !== ipFamilies[1]);
  if (!hasTwoFamilies) return;
  const isDualByDefault = clusterIP === "None" && Object.keys(spec.selector ?? {}).length === 0;
  if (ipFamilyPolicy ? ipFamilyPolicy === "SingleStack" : !isDualByDefault)
    context.error(
      "invalid",
      "ipFamilyPolicy",
      "must be PreferDualStack or RequireDualStack for two addresses or families",
    );
}
