// The documents of a release that come from a crds/ folder, which helm installs first and never upgrades.
import { KIND_INDEX, textAt, warning } from "@kubekinds/cluster/internal";
import type { SendingOf } from "../../applies/sending.js";
import { CrdDocuments } from "../../kinds/crd-documents.js";
import type { Installed } from "./cluster.js";
import { chartsOf } from "./values/chart.js";
import { templateOf } from "./values/index.js";

const CRDS_SOURCE = /^(?:---\n)?# Source: ([^/\n]+\/(?:charts\/[^/\n]+\/)*crds\/.*)\n/;

export function isFromCrds({ source }: { source?: { text: string } | undefined }): boolean {
  return CRDS_SOURCE.test(/^# Source: .*\n/m.exec(source?.text ?? "")?.[0] ?? "");
}

/** Helm prints those files first and as they are, so only the first document of each would say where it is from. */
export function withSourceLines(output: string, texts: ReadonlyMap<string, string>): string {
  const parts: string[] = [];
  let top: ReturnType<typeof chartsOf>[0] | undefined;
  let rest = output;
  for (let found = CRDS_SOURCE.exec(rest); found; found = CRDS_SOURCE.exec(rest)) {
    const [head, name = ""] = found;
    top ??= chartsOf(texts)[0];
    const file = texts
      .get(templateOf(name, top))
      ?.replace(/^\ufeff/, "")
      .trimEnd();
    if (file === undefined || !rest.startsWith(file, head.length)) break;
    parts.push(
      head,
      file.replace(/^---(?:[ \t]+#.*|[ \t]*)\r?\n/gm, () => head),
      "\n",
    );
    rest = rest.slice(head.length + file.length).trimStart();
  }
  return parts.join("") + rest;
}

export function documentsFrom(output: string, folder: "crds" | "templates"): string[] {
  return output.split(/^---\n/m).filter((text) => isFromCrds({ source: { text } }) === (folder === "crds"));
}

/** The kinds of these groups that the texts have CRDs for, each as `group/version/Kind`. */
export function kindsDefinedIn(texts: readonly string[], groups: readonly string[]): string[] {
  const documents = new CrdDocuments({ strict: false });
  // Every CRD mentions some built-in group, and would be parsed for nothing.
  const custom = groups.filter((group) => !Object.hasOwn(KIND_INDEX, `${group}/v1`));
  for (const text of custom.length > 0 ? texts : []) documents.add({ name: "", text });
  return custom.flatMap((group) => documents.listGroup(group)).map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
}

/** An upgrade passes over crds/, unless a HelmRelease says otherwise. */
export function warningOfNewCrds(
  sendingOf: SendingOf,
  installed: Installed | undefined,
  helmRelease: unknown,
): SendingOf {
  if (!installed?.text || textAt(helmRelease, "spec", "upgrade", "crds")?.startsWith("Create")) return sendingOf;
  const message = "is new in crds/, which helm does not install at an upgrade; apply it by itself first";
  return (manifest) => {
    const sending = sendingOf(manifest);
    if (!isFromCrds(manifest) || installed.text.includes(manifest.reference.name ?? "")) return sending;
    return { ...sending, findings: [...(sending.findings ?? []), warning("invalid", [], message)] };
  };
}
