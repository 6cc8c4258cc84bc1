import { isImageReference, type Path, type RuleContext } from "@kubekinds/runtime/internal";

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
