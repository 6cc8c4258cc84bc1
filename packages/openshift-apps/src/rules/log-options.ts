import { atMostOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IDeploymentLogOptions } from "../../generated/types.js";

export function checkDeploymentLogOptions(options: Wire<IDeploymentLogOptions>, context: RuleContext): void {
  atMostOne(options, context, ["sinceSeconds", "sinceTime"]);
  if (options.previous && options.version != null) context.forbidden("previous", "together with version");
}
