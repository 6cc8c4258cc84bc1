import {
  allowOnly,
  isImageReference,
  type Path,
  type RuleContext,
  repeatsIn,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IImage,
  IImageImportSpec,
  IImageManifest,
  IImageSignature,
  IImageStreamImportSpec,
  IImageStreamSpec,
  IImageStreamTag,
  IImageTag,
  IRepositoryImportSpec,
  ITagReference,
} from "../../generated/types.js";

const STREAM_NAME = /^[a-z\d]+(?:[._-][a-z\d]+)*$/;

/** A stream's name is a part of its images' references. */
export function imageStreamName(name: string, context: RuleContext, path: Path = ""): void {
  if (!STREAM_NAME.test(name))
    context.invalid(path, name, 'be lower-case letters and digits, with single ".", "_" or "-" between them');
}

/** How a tag of a stream is named, by itself or in a reference. */
export function streamAndTag(name: string, context: RuleContext, path: Path = ""): void {
  const colon = name.indexOf(":");
  if (colon === -1) context.invalid(path, name, 'be STREAM:TAG, such as "web:latest"');
  else imageStreamName(name.slice(0, colon), context, path);
}

export function signatureName(name: string, context: RuleContext, path: Path = ""): void {
  if (!/^[^@/%]+@[^@/%]+$/.test(name)) context.invalid(path, name, "be IMAGE@SIGNATURE");
}

export function imageReference(reference: string, context: RuleContext, path: Path = ""): void {
  if (!isImageReference(reference))
    context.invalid(path, reference, 'be the reference of an image, such as "quay.io/shop/web:1.2"');
}

export function imageRepository(reference: string, context: RuleContext, path: Path = ""): void {
  if (!isImageReference(reference) || /@|:[^/]*$/.test(reference))
    context.invalid(path, reference, 'be a repository with no tag and no digest, such as "quay.io/shop/web"');
}

export function checkImage(image: Wire<IImage>, context: RuleContext): void {
  if (image.dockerImageManifests?.length && image.dockerImageLayers?.length)
    context.forbidden("dockerImageLayers", "in a list of manifests, which has no layers of its own");
}

export function checkImageManifest({ digest, mediaType }: Wire<IImageManifest>, context: RuleContext): void {
  if (digest && !/[A-Za-z]\d*:[\dA-Fa-f]{32}/.test(digest))
    context.invalid("digest", digest, "be ALGORITHM:HEX, with at least 32 hexadecimal digits");
  if (mediaType && !/^ *[A-Za-z\d][\w!#$&^-]{0,126}\/[A-Za-z\d][\w!#$&^.+-]{0,126} *$/.test(mediaType))
    context.invalid("mediaType", mediaType, "be a media type, as TYPE/SUBTYPE");
}

export function checkImageSignature({ metadata }: Wire<IImageSignature>, context: RuleContext): void {
  for (const field of ["labels", "annotations"] as const)
    if (Object.keys(metadata?.[field] ?? {}).length > 0) context.forbidden(["metadata", field], "on a signature");
}

export function checkImageImportSpec({ from, to }: Wire<IImageImportSpec>, context: RuleContext): void {
  if (!from) return;
  allowOnly(from.kind ?? "", context, ["DockerImage"], "from.kind");
  if (to && !to.name) context.required("to.name");
  if (!from.name) context.required("from.name");
  else if (from.name !== "*") imageReference(from.name, context, "from.name");
}

export function checkRepositoryImportSpec({ from }: Wire<IRepositoryImportSpec>, context: RuleContext): void {
  if (!from) return;
  allowOnly(from.kind ?? "", context, ["DockerImage"], "from.kind");
  if (!from.name) context.required("from.name");
  else imageRepository(from.name, context, "from.name");
}

export function checkImageStreamImportSpec(
  { images, repository }: Wire<IImageStreamImportSpec>,
  context: RuleContext,
): void {
  if (!images?.length && !repository) context.required("images", "unless repository is set");
}

// The tags of image streams, as openshift-apiserver's image validation and its stream strategy check them.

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
  // The server turns the list into a map, and says nothing.
  for (const [index] of repeatsIn(tags, ({ name }) => name))
    context.warn("duplicate", ["tags", index, "name"], "replaces an earlier tag of the same name");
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
