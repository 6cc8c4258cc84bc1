// The files that a chart takes from another source, by a path that starts with $ and that source's ref.
import { posix } from "node:path";
import type { Path } from "@kubekinds/yaml/internal";
import { NotBuilt } from "../deployer.js";
import { checkLinks } from "./links.js";
import { type Checkout, DEFAULT_BRANCH } from "./locations.js";
import { expand, type Request } from "./request.js";
import type { Source } from "./source.js";

/** `path` starts from the source's `helm`. */
export function refuse({ source }: Request, reason: string, ...path: Path): never {
  throw new NotBuilt("invalid", reason, source.originOf(["helm", ...path]));
}

/** Argo CD has one clone for the URLs that differ only in case or by .git. */
export const cloneOf = ({ repoURL = "" }: Source): string => repoURL.toLowerCase().replace(/\.git$/, "");

function pathsOf({ helm: { valueFiles = [], fileParameters = [] } = {} }: Source): string[] {
  return [...valueFiles, ...fileParameters.map(({ path = "" }) => path)];
}

/** A clone is at one commit at a time, so the chart and the values that it takes from there must agree. */
function checkRevisions(referenced: Source, theirs: Checkout, request: Request): void {
  const { application, source, checkout, doubts } = request;
  const [own, other] = [source.targetRevision ?? "", referenced.targetRevision ?? ""];
  const origin = referenced.originOf(["targetRevision"]);
  const isUsed = ({ ref }: Source): boolean => !!ref && pathsOf(source).some((path) => path.startsWith(`$${ref}/`));
  const first = application.sources.find((each) => cloneOf(each) === cloneOf(referenced) && isUsed(each));
  if (first && (first.targetRevision ?? "") !== other) {
    const reason = `$${first.ref} and $${referenced.ref} are one repository, so they need the same targetRevision`;
    throw new NotBuilt("invalid", reason, origin);
  }
  if (source.chart || cloneOf(source) !== cloneOf(referenced) || own === other) return;
  if (DEFAULT_BRANCH.test(own) && DEFAULT_BRANCH.test(other)) return;
  const rule = `the chart and $${referenced.ref} are one repository, so ${own || "HEAD"} and ${other || "HEAD"} must be one commit`;
  if (checkout.isStandIn || theirs.isStandIn || !checkout.revision || !theirs.revision)
    doubts.add(`${rule}, which was not checked`);
  else if (checkout.revision !== theirs.revision) throw new NotBuilt("invalid", rule, origin);
}

/** The files of the source whose ref a path starts with. */
export function referencedClone(name: string, at: Path, request: Request): { top: string; clone: string } {
  const { application, source, locations, entryFile } = request;
  const referenced = application.sources.find(({ ref }) => ref && `$${ref}` === name && application.sources.length > 1);
  if (!referenced) refuse(request, `no other source has the ref ${name.slice(1)}`, ...at);
  if (referenced.chart) refuse(request, `${name} is a chart, and only a git repository can be referred to`, ...at);
  const paths = pathsOf(source)
    .filter((path) => path.startsWith(`${name}/`))
    .map((path) => expand(path.slice(name.length + 1), request));
  // A file may be missing on purpose, or a glob.
  const folders = paths.map((path) => posix.dirname(path.replace(/[*?[].*/s, "*"))).filter((path) => path !== ".");
  const checkout = locations.checkoutOf(referenced, [...paths, ...folders], entryFile);
  checkLinks(checkout, application);
  request.doubts.add(checkout.doubt);
  checkRevisions(referenced, checkout, request);
  return { top: checkout.top, clone: cloneOf(referenced) };
}
