import { formatCheckName } from "./formats.js";

/** The server ignores hyphens in a format's name. It knows `password`, and takes any text for one. */
export function knownFormat(format: string | undefined): string | undefined {
  if (format?.replaceAll("-", "") === "datetime") return "date-time";
  return format === "password" || (format && formatCheckName(format)) ? format : undefined;
}
