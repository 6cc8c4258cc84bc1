// The CRDs that a repository's roots install. The lock keeps them, so that a run knows them without rendering.
import { sep } from "node:path";
import { CRD, definedBy, textAt } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText } from "../documents/input-text.js";
import type { Locked } from "./lock.js";
import { type Contents, checksum } from "./store.js";

/** Only what defines the kind. The rest may differ each time that a chart is rendered, as a webhook's certificate does. */
function definitionOf({ apiVersion, kind, metadata, spec }: Fields): Fields {
  return {
    apiVersion,
    kind,
    metadata: { name: textAt(metadata, "name") },
    spec: { ...(spec as Fields), conversion: undefined },
  };
}

/** By the name of each root among `rendered` that has CRDs. Their files are added to `contents`. */
export function installedBy(rendered: readonly InputText[], contents: Contents): Locked["installed"] {
  const installed = new Map<string, Locked["installed"][string]>();
  for (const output of rendered.filter(({ rootFile, text }) => rootFile && text.includes(CRD))) {
    const crds = [...findManifests(output)]
      .filter(({ reference }) => reference.kind === CRD)
      .map((manifest) => manifest.read() as Fields)
      .filter(definedBy);
    const kinds = crds
      .flatMap((crd) => definedBy(crd)?.served ?? [])
      .map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
    const bytes = Buffer.from(crds.map((crd) => `${JSON.stringify(definitionOf(crd))}\n`).join("---\n"));
    const sha256 = checksum(bytes);
    if (kinds.length === 0 || [...installed.values()].some((other) => other.sha256 === sha256)) continue;
    contents.set(sha256, bytes);
    // Each cluster may have a root of the same name.
    const root = output.name.replaceAll(sep, "/");
    let name = root;
    for (let count = 2; installed.has(name); count++) name = `${root} #${count}`;
    installed.set(name, { sha256, kinds });
  }
  return Object.fromEntries(installed);
}
