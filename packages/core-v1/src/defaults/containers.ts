import { roundResources } from "@kubekinds/apimachinery/internal/updates";
import { ImageVolume } from "@kubekinds/runtime/internal";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IContainer, IImageVolumeSource, IResourceRequirements } from "../../generated/types.js";

const HOST = /(?:[a-zA-Z\d]+(?:(?:-+|\.)[a-zA-Z\d]+)*|\[[a-fA-F\d:]+\])(?::\d+)?/;
const PATH = /[a-z\d]+(?:(?:[._/]|__|-+)[a-z\d]+)*/;
const DIGEST = /sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}/;

/** Longer than a host, a path of 255 characters, a tag and a digest together. */
const LONGEST_IMAGE = 1000;

let imageReference: RegExp | undefined;

/**
 * Always for the tag "latest", which is also the tag of a name with no tag and no digest. ParseImageName finds no tag in
 * a malformed reference.
 */
function pullPolicyOf(image = ""): string {
  imageReference ??= new RegExp(
    `^(?:${HOST.source}/)?(${PATH.source})(?::(\\w[\\w.-]{0,127}))?(?:@(${DIGEST.source}))?$`,
  );
  const isImageId = /^[a-f\d]{64}$/.test(image);
  const [, path, tag, digest] = (image.length < LONGEST_IMAGE && !isImageId && imageReference.exec(image)) || [];
  // A name with no slash is in Docker Hub's folder "library".
  const length = `${image.includes("/") ? "" : "library/"}${path}`.length;
  return path && length <= 255 && (tag ? tag === "latest" : !digest) ? "Always" : "IfNotPresent";
}

export function defaultContainer(container: Stored<IContainer>): void {
  container.imagePullPolicy ??= pullPolicyOf(container.image);
}

export const defaultEphemeralContainer: typeof defaultContainer = defaultContainer;

export function defaultImageVolumeSource(source: Stored<IImageVolumeSource>, context: Context): void {
  if (context.enabled(ImageVolume)) source.pullPolicy ??= pullPolicyOf(source.reference);
}

export function defaultResourceRequirements(
  { limits, requests }: Stored<IResourceRequirements>,
  context: Context,
): void {
  roundResources(context, limits, requests);
}

export const defaultVolumeResourceRequirements: typeof defaultResourceRequirements = defaultResourceRequirements;
