// The tags of image streams, as openshift-apiserver's image validation and its stream strategy check them.
import { allowOnly, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IImageStreamSpec, IImageStreamTag, IImageTag, ITagReference } from "../../generated/types.js";
import { imageReference } from "./names.js";

export function checkTagReference({ from, importPolicy }: Wire<ITagReference>, context: RuleContext): void {
  if (!from) return;
  const { kind, name } = from;
  if (!kind) context.required("from.kind");
  else allowOnly(kind, context, ["DockerImage", "ImageStreamImage", "ImageStreamTag"], "from.kind");
  if (!name) context.required("from.name");
  else if (kind === "DockerImage") imageReference(name, context, "from.name");
  if (kind !== "ImageStreamTag" && kind !== "ImageStreamImage") return;
  const [separator, form] = kind === "ImageStreamTag" ? [":", "TAG or STREAM:TAG"] : ["@", "DIGEST or STREAM@DIGEST"];
  if (name && name.split(separator).length > 2) context.invalid("from.name", name, `be ${form}`);
  if (importPolicy?.scheduled) context.forbidden("importPolicy.scheduled", "unless from.kind is DockerImage");
}

export function checkImageStreamSpec({ tags }: Wire<IImageStreamSpec>, context: RuleContext): void {
  const seen = new Set<unknown>();
  for (const [index, { name }] of tags?.entries() ?? []) {
    // The server turns the list into a map, and says nothing.
    if (seen.has(name)) context.warn("duplicate", ["tags", index, "name"], "replaces an earlier tag of the same name");
    seen.add(name);
  }
}

export function checkImageStreamTag({ metadata, tag }: Wire<IImageStreamTag>, context: RuleContext): void {
  if (!tag?.annotations) return;
  const [own, others] = [Object.entries(tag.annotations), metadata?.annotations ?? {}];
  if (own.length !== Object.keys(others).length || own.some(([key, value]) => others[key] !== value))
    context.error("invalid", "tag.annotations", "must be left out, or be the same as metadata.annotations");
}

export function checkImageTag({ metadata, spec }: Wire<IImageTag>, context: RuleContext): void {
  const tag = /:(.+)/s.exec(metadata?.name ?? "")?.[1];
  if (tag && spec && spec.name !== tag)
    context.invalid("spec.name", spec.name ?? "", `be ${context.show(tag)}, the tag in metadata.name`);
}
