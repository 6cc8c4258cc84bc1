import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { type Report, type Wire, withdraw } from "@kubekinds/runtime/internal";
import type {
  IDeploymentConfigSpec,
  IDeploymentTriggerImageChangeParams,
  IDeploymentTriggerPolicy,
} from "../../generated/types.js";

const STREAM_NAME = /^[a-z0-9]+(?:[._-][a-z0-9]+)*(?::|$)/;

function verifyImageChange({ from, containerNames }: Wire<IDeploymentTriggerImageChangeParams>, report: Report): void {
  if (!containerNames?.length) report.required("containerNames", "to name a container");
  if (!from?.name) {
    report.required(from ? "from.name" : "from");
    return;
  }
  // The older kinds name a whole stream, and stand for its "latest" tag.
  const namesStream = from.kind === "ImageStream" || from.kind === "ImageRepository";
  if (from.kind && from.kind !== "ImageStreamTag" && !namesStream) {
    report.invalid("from.kind", from.kind, 'be "ImageStreamTag"', "enum");
  }
  if (!STREAM_NAME.test(from.name) || !(namesStream || from.name.includes(":"))) {
    report.invalid("from.name", from.name, 'be an image stream in lower case and a tag, such as "web:latest"');
  }
  if (from.namespace) dnsSubdomain(from.namespace, report, "from.namespace");
}

export function checkDeploymentTriggerPolicy(trigger: Wire<IDeploymentTriggerPolicy>, report: Report): void {
  if (trigger.type !== "ImageChange") return;
  if (trigger.imageChangeParams) report.within("imageChangeParams", trigger.imageChangeParams, verifyImageChange);
  else report.required("imageChangeParams", "when type is ImageChange");
}

/** A container that an image trigger names may leave its image out. An init container may not. */
export function excuseTriggeredImages({ triggers, template }: Wire<IDeploymentConfigSpec>, report: Report): void {
  if (!triggers || report.issues.length === 0) return;
  const triggered = new Set<unknown>(
    triggers.flatMap(
      ({ type, imageChangeParams }) => (type === "ImageChange" && imageChangeParams?.containerNames) || [],
    ),
  );
  withdraw(
    report,
    ([field, , list, index, last]) =>
      field === "template" &&
      list === "containers" &&
      last === "image" &&
      triggered.has(template?.spec?.containers?.[index as number]?.name),
  );
}
