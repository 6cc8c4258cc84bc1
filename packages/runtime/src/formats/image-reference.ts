// An image's reference, [HOST/]PATH[:TAG][@DIGEST], as `reference.Parse` in OpenShift's library-go reads it.

const HOST = /^(?:[a-z\d]+(?:-+[a-z\d]+)*)(?:\.[a-z\d]+(?:-+[a-z\d]+)*)*(?::\d+)?$/i;
const PATH_PART = /^[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*$/;
const TAG = /:\w[\w.-]{0,127}$/;
const DIGEST = /^(?:sha256:[\da-fA-F]{64}|sha384:[\da-fA-F]{96}|sha512:[\da-fA-F]{128})$/;
const LONGEST_NAME = 255;

export function isImageReference(reference: string): boolean {
  const [tagged = "", digest, excess] = reference.split("@");
  if (excess !== undefined || (digest !== undefined && !DIGEST.test(digest))) return false;
  const name = tagged.replace(TAG, "");
  const parts = name.split("/");
  const path = parts.length > 1 && HOST.test(parts[0] as string) ? parts.slice(1) : parts;
  return name.length <= LONGEST_NAME && path.every((part) => PATH_PART.test(part));
}
