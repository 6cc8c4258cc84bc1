// How a repository names other people's charts, bases and files, and how the lock and reports do.
import { redactUrl } from "../files/download.js";
import { checksum } from "../lock/store.js";

/** What only an OCI registry takes. */
interface RegistryOptions {
  /** Of a manifest. It goes over a tag or a range. */
  digest?: string | undefined;
  /** A regular expression that the tags must match, besides the range. */
  semverFilter?: string | undefined;
  /** The registry speaks plain HTTP. One on loopback need not say so. */
  insecure?: boolean | undefined;
}

export interface ChartReference extends RegistryOptions {
  /** A Helm repository's URL or `@alias`, or a URL that starts with oci:// and lacks the chart's name. */
  repository: string;
  name: string;
  /** A version, a range or an OCI tag. With none, the newest. */
  version?: string | undefined;
}

export interface TreeReference extends RegistryOptions {
  /** A git repository's, or with oci:// that of an artifact of manifests. */
  url: string;
  /** A branch, a tag, a whole ref or a commit. With none, git's HEAD or the registry's `latest`. */
  revision?: string | undefined;
  /** A range of tags, of which the highest is taken. It goes over `revision`. */
  semver?: string | undefined;
}

export type Reference =
  ({ type: "chart" } & ChartReference) | ({ type: "tree" } & TreeReference) | { type: "file"; url: string };

export const VERSION: RegExp = /^v?\d+\.\d+\.\d+(?:[-+_][\w.+-]+)?$/;
const FIXED = /^(?:[0-9a-f]{40,64}|sha256:\w+)$/;

/** The URL without its user and password. A checksum stands for whatever else may hold a token, such as a query. */
function publicForm(url: string): string {
  if (!url.includes("://")) return url.replace(/^[^/]+@/, "");
  const shown = redactUrl(url).replace(/\/+$/, "");
  const hidden = shown.endsWith("…") ? url : /\?[^#]*/.exec(url)?.[0];
  return shown + (hidden ? `?${checksum(Buffer.from(hidden)).slice(0, 8)}` : "");
}

/** As it is written, with any password. */
export const urlOf = (reference: Reference): string =>
  reference.type === "chart" ? reference.repository : reference.url;

/** Where it is, whatever its version. */
export function addressOf(reference: Reference): string {
  return reference.type === "chart"
    ? `${publicForm(reference.repository)}/${reference.name}`
    : publicForm(reference.url).replace(/\.git$/, "");
}

/** The version, range, ref or digest that it asks for. */
function askedOf(reference: Reference): string | undefined {
  if (reference.type === "file") return undefined;
  const asked = reference.type === "chart" ? reference.version : reference.semver || reference.revision;
  return reference.digest || (asked === "*" || asked === "HEAD" ? undefined : asked) || undefined;
}

/** Its name in the lock and in messages, such as `chart oci://registry.example/charts/web@1.2.3`. */
export function keyOf(reference: Reference): string {
  const asked = askedOf(reference);
  const filter = reference.type !== "file" && reference.semverFilter ? ` matching ${reference.semverFilter}` : "";
  return `${reference.type} ${addressOf(reference)}${asked ? `@${asked}` : ""}${filter}`;
}

/** Whether it names one release, which is not expected to change. A range or a branch moves. */
export function isExact(reference: Reference): boolean {
  const parts = reference.type === "file" ? reference.url.split("/").slice(3) : [askedOf(reference) ?? ""];
  return parts.some((part) => VERSION.test(part.replace("refs/tags/", "")) || FIXED.test(part));
}

/** What reports call its folder, such as `registry.example/charts/web@1.2.3`. */
export function labelOf(reference: Reference, resolved: string | undefined): string {
  const version = (reference.type === "chart" ? resolved : askedOf(reference))?.replace(/^refs\/\w+\//, "");
  const short = version?.replace(/(?<=^(?:sha256:)?[0-9a-f]{12})[0-9a-f]{28,}$/, "");
  return addressOf(reference).replace(/^[\w+]+:\/\/+/, "") + (short ? `@${short}` : "");
}
