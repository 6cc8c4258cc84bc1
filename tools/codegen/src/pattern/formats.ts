import * as crdRuntime from "@kubekinds/crd-runtime";

/**
 * The export of @kubekinds/crd-runtime that checks a string format, or nothing where the API server takes any text.
 * `date-time` has none, because @kubekinds/runtime checks it.
 */
export function formatCheckName(format: string): string | undefined {
  const test = crdRuntime.formatTest(format);
  return test && Object.entries(crdRuntime).find(([, exported]) => exported === test)?.[0];
}

/** The server ignores hyphens in a format's name. It knows `password`, and takes any text for one. */
export function knownFormat(format: string | undefined): string | undefined {
  if (format?.replaceAll("-", "") === "datetime") return "date-time";
  return format === "password" || (format && formatCheckName(format)) ? format : undefined;
}
