// What a build refers to: images and Secrets. Kinds are read as the server's defaulting and conversion leave them.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { IObjectReference } from "@kubekinds/core-v1";
import { imageReference, imageStreamName, streamAndTag } from "@kubekinds/openshift-image/internal";
import { allowOnly, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

export type ImageReference = Wire<IObjectReference>;

const INPUT_KINDS = ["ImageStreamTag", "ImageStreamImage", "DockerImage"];

export { localSecret as namedObject, namedReference as namedSecret } from "@kubekinds/core-v1/internal";

function verifyImage({ kind, name, namespace }: ImageReference, context: RuleContext, kinds: readonly string[]): void {
  if (!kind) return void context.required("kind");
  if (!kinds.includes(kind)) return void allowOnly(kind, context, kinds, "kind");
  if (!name) context.required("name");
  else if (kind === "ImageStreamTag") streamAndTag(name, context, "name");
  else if (kind === "ImageStream") imageStreamName(name.replace(/:.*/s, ""), context, "name");
  else if (kind === "DockerImage") imageReference(name, context, "name");
  if (namespace && kind === "DockerImage") context.forbidden("namespace", "for a DockerImage");
  else if (namespace) dnsSubdomain(namespace, context, "namespace");
}

export function inputImage(reference: ImageReference, context: RuleContext): void {
  verifyImage(reference, context, INPUT_KINDS);
}

/** A strategy's image is a stream's tag by default, and the older kind ImageStream means its tag "latest". */
export function builderImage(reference: ImageReference, context: RuleContext): void {
  verifyImage({ ...reference, kind: reference.kind || "ImageStreamTag" }, context, [...INPUT_KINDS, "ImageStream"]);
}

/** With no kind, the name is a stream's, to which the server adds ":latest". */
export function outputImage(reference: ImageReference, context: RuleContext): void {
  const kinds = ["ImageStreamTag", "DockerImage", "ImageStream"];
  verifyImage({ ...reference, kind: reference.kind || "ImageStream" }, context, kinds);
}
