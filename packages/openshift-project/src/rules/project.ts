import type { IObjectMeta } from "@kubekinds/apimachinery";
import { dnsLabel } from "@kubekinds/apimachinery/internal";
import { isLabelValue, isQualifiedName, type Path, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

const DISPLAY_NAME = "openshift.io/display-name";
const NODE_SELECTOR = "openshift.io/node-selector";

export function projectName(name: string, context: RuleContext, path: Path = ""): void {
  if (name.length < 2) context.invalid(path, name, "have at least 2 characters");
  else dnsLabel(name, context, path);
}

/** OpenShift's own parser, labelselector.Parse, knows no operator but "=". */
function isNodeSelector(selector: string): boolean {
  return (
    selector.trim() === "" ||
    selector.split(",").every((term) => {
      const [key = "", value, excess] = term.split("=").map((part) => part.trim());
      return isQualifiedName(key) && value !== undefined && isLabelValue(value) && excess === undefined;
    })
  );
}

export function checkProject({ metadata }: { metadata?: Wire<IObjectMeta> | null }, context: RuleContext): void {
  const { [DISPLAY_NAME]: displayName = "", [NODE_SELECTOR]: selector = "" } = metadata?.annotations ?? {};
  if (/[\n\t]/.test(displayName))
    context.invalid(["metadata", "annotations", DISPLAY_NAME], displayName, "have no line break and no tab");
  if (!isNodeSelector(selector))
    context.invalid(
      ["metadata", "annotations", NODE_SELECTOR],
      selector,
      "be KEY=VALUE pairs with commas between them",
    );
}

export const checkProjectRequest: typeof checkProject = checkProject;
