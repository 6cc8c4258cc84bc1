// The release of a catalogue project that a repository shows it runs, though it does not install the CRDs itself.
import { PROJECTS, type Project } from "./projects.js";

/** A FluxInstance often leaves the patch open, and the first release of that minor version then stands for it. */
const NUMBER = String.raw`v?(\d+\.\d+\.(?:\d+|x))\b`;

/** How the name of a project's image ends, where that is not the project's name. The image has the project's version. */
const IMAGES: Record<string, string> = {
  "argo-cd": "argocd",
  "argo-workflows": "workflow-controller",
  "cert-manager": "cert-manager-controller",
  "envoy-gateway": "envoyproxy/gateway",
  istio: "pilot",
  karpenter: "karpenter/controller",
  metallb: "metallb/controller",
  rook: "rook/ceph",
  "sealed-secrets": "sealed-secrets-controller",
  strimzi: "strimzi/operator",
  "volume-snapshots": "snapshot-controller",
};

/** Flux's controllers have versions of their own. Its own is in the manifests of `flux install`, or in a FluxInstance. */
const OF_FLUX = [
  "# Flux Version: ",
  String.raw`app\.kubernetes\.io/part-of: flux\s+app\.kubernetes\.io/version: `,
  String.raw`\bdistribution:\s*\n(?:[ \t]+(?:artifact|registry|variant)\w*:.*\n){0,4}[ \t]+version: ["']?`,
];

/** The highest that an image or a URL of its repository shows, since a newer release has the fields of an older one. */
export function shownVersion(name: string, texts: readonly string[]): string | undefined {
  const path = new URL((PROJECTS[name] as Project).repository).pathname;
  const signs = [
    `/${IMAGES[name] ?? name}(?::|\\s+newTag: ["']?)`,
    String.raw`${path}(?:/|/releases/download/|/refs/tags/|[\w./-]{0,200}\?ref=)`,
    ...(name === "flux" ? OF_FLUX : []),
  ];
  // A chart of the same name has a version of its own.
  const pattern = new RegExp(`(?:${signs.join("|")})(?<!oci://\\S{0,200})${NUMBER}`, "g");
  const versions = texts.flatMap((text) =>
    Array.from(text.matchAll(pattern), ([, version]) => (version as string).replace("x", "0")),
  );
  return versions.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1);
}
