import { atMostOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IDeploymentLogOptions } from "../../generated/types.js";

export function checkDeploymentLogOptions(options: Wire<IDeploymentLogOptions>, report: Report): void {
  atMostOne(options, report, ["sinceSeconds", "sinceTime"]);
  if (options.previous && options.version != null) report.forbidden("previous", "together with version");
}
