import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { Exemption, RuleContext, Wire } from "@kubekinds/runtime/internal";
import type {
  IDeploymentConfigSpec,
  IDeploymentTriggerImageChangeParams,
  IDeploymentTriggerPolicy,
} from "../../generated/types.js";

const STREAM_NAME = /^[a-z0-9]+(?:[._-][a-z0-9]+)*(?::|$)/;

function verifyImageChange(
  { from, containerNames }: Wire<IDeploymentTriggerImageChangeParams>,
  context: RuleContext,
): void {
  if (!containerNames?.length) context.required("containerNames", "to name a container");
  if (!from?.name) {
    context.required(from ? "from.name" : "from");
    return;
  }
  // The older kinds name a whole stream, and stand for its "latest" tag.
  const namesStream = from.kind === "ImageStream" || from.kind === "ImageRepository";
  if (from.kind && from.kind !== "ImageStreamTag" && !namesStream) {
    context.invalid("from.kind", from.kind, 'be "ImageStreamTag"', "enum");
  }
  if (!STREAM_NAME.test(from.name) || !(namesStream || from.name.includes(":"))) {
    context.invalid("from.name", from.name, 'be an image stream in lower case and a tag, such as "web:latest"');
  }
  if (from.namespace) dnsSubdomain(from.namespace, context, "from.namespace");
}

export function checkDeploymentTriggerPolicy(trigger: Wire<IDeploymentTriggerPolicy>, context: RuleContext): void {
  if (trigger.type !== "ImageChange") return;
  if (trigger.imageChangeParams) context.within("imageChangeParams", trigger.imageChangeParams, verifyImageChange);
  else context.required("imageChangeParams", "when type is ImageChange");
}

/**
 * `handleEmptyImageReferences` lets a container that an image trigger names leave its image out, but no init
 * container.
 */
export function triggeredImages({ triggers, template }: Wire<IDeploymentConfigSpec>): Exemption[] {
  const triggered = new Set<unknown>(
    triggers?.flatMap(
      ({ type, imageChangeParams }) => (type === "ImageChange" && imageChangeParams?.containerNames) || [],
    ),
  );
  return (template?.spec?.containers ?? []).flatMap(({ name }, index) =>
    triggered.has(name) ? [{ path: ["template", "spec", "containers", index, "image"] }] : [],
  );
}
