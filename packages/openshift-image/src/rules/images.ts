import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IImage, IImageManifest, IImageSignature } from "../../generated/types.js";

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
