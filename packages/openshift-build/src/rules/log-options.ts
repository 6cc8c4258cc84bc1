import { atMostOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IBuildLogOptions } from "../../generated/types.js";

export function checkBuildLogOptions(options: Wire<IBuildLogOptions>, context: RuleContext): void {
  atMostOne(options, context, ["sinceSeconds", "sinceTime"]);
  if (options.previous && options.version != null) context.forbidden("previous", "together with version");
}
