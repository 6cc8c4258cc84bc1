import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { Report } from "@kubekinds/runtime/internal";
import { type RuleContext, type Wire, withdraw } from "@kubekinds/runtime/internal";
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

/** A container that an image trigger names may leave its image out. An init container may not. */
export function excuseTriggeredImages({ triggers, template }: Wire<IDeploymentConfigSpec>, context: RuleContext): void {
  if (!triggers || (context as Report).issues.length === 0) return;
  const triggered = new Set<unknown>(
    triggers.flatMap(
      ({ type, imageChangeParams }) => (type === "ImageChange" && imageChangeParams?.containerNames) || [],
    ),
  );
  withdraw(
    context,
    ([field, , list, index, last]) =>
      field === "template" &&
      list === "containers" &&
      last === "image" &&
      triggered.has(template?.spec?.containers?.[index as number]?.name),
  );
}
