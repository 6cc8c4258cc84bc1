import { type CheckOptions, Cluster, clusterWarnings, KindLoader } from "@kubekinds/cluster/internal";
import { CrdDocuments } from "@kubekinds/repository/internal";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { LOADERS } from "../generated/loaders.js";
import type { Resource } from "./pipeline/result.js";
import { validateTexts } from "./pipeline/validate-texts.js";

export type { LocatedIssue, Resource } from "./pipeline/result.js";

export interface CheckTextOptions extends Omit<CheckOptions, "previous"> {
  /** The name that the results give the text. Default: `"<text>"`. */
  file?: string | undefined;
}

/**
 * What `kubekinds validate` finds in a YAML or JSON text: an entry for each object, whose issues have lines and columns.
 * A malformed document is an entry too, and hides no other. It imports only the groups that the text needs.
 */
export async function checkText(text: string, options: CheckTextOptions = {}): Promise<Resource[]> {
  if (typeof text !== "string") throw new TypeError('checkText takes a string: read the file with the encoding "utf8"');
  const { file = "<text>", ...cluster } = options;
  const reason = `the text is longer than ${MAX_TEXT_LENGTH} characters`;
  const unread = text.length > MAX_TEXT_LENGTH ? ({ status: "error", reason } as const) : undefined;
  const inputs = [{ name: file, text, unread }];
  const crds = new CrdDocuments({ strict: false });
  if (!unread) crds.add({ name: file, text });
  const kinds = new KindLoader({ loaders: LOADERS, given: cluster.kinds, sources: [crds] });
  if (cluster.subresource) await kinds.loadStatuses();
  const resources: Resource[] = [];
  for await (const { resource } of validateTexts(inputs, { context: new Cluster(kinds, cluster) }))
    resources.push(resource);
  // The command prints these once, beside its report.
  const [first] = resources;
  for (const notice of clusterWarnings(cluster))
    first?.issues.push({ ...notice, line: first.line, column: 1, endLine: first.line, endColumn: 2 });
  return resources;
}
