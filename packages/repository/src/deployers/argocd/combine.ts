// Makes one output of all the sources of an Application, as the application controller does.
import { groupOf, mapAt, textAt } from "@kubekinds/cluster/internal";
import { toYaml } from "@kubekinds/yaml";
import type { Path } from "@kubekinds/yaml/internal";
import { holds } from "../../applies/resolve.js";
import { findManifests } from "../../documents/find-manifests.js";
import type { Origin } from "../../documents/input-text.js";
import type { Manifest } from "../../documents/manifest.js";
import { NotBuilt, type Output, type OutputIssue, type Root } from "../deployer.js";

export interface Built extends Omit<Output, "text"> {
  manifests: Manifest[];
  /** Why some or all of its objects are missing. */
  lack?: NotBuilt | undefined;
}

/** What one source gives. */
export interface Part extends Pick<Root, "files" | "key"> {
  build(): Promise<Built>;
}

interface Target {
  manifest: Manifest;
  originOf(path: Path, atKey?: boolean): Origin | undefined;
}

export function partOf(root: Omit<Root, "name">): Part {
  async function build(): Promise<Built> {
    const output = await root.build();
    const manifests = [...findManifests({ ...output, name: "" })];
    return { ...output, manifests: manifests.filter(({ isManifest, reference }) => isManifest || reference.kind) };
  }
  return { ...root, build };
}

/** @throws {NotBuilt} if Argo CD could not sync it, though kubekinds would pass it or pass it over. */
function check({ manifest, originOf }: Target): void {
  if (manifest.skipped) {
    const reason = "Argo CD would send this kustomization to the cluster; deploy its folder as a source, or exclude it";
    throw new NotBuilt("invalid", reason, originOf([]));
  }
  const annotations = Object.entries(mapAt(manifest.read(), "metadata", "annotations"));
  const [key] = annotations.find(([, value]) => value === null) ?? [];
  // It adds its tracking id to those of every object but a CRD.
  if (key !== undefined && manifest.reference.kind !== "CustomResourceDefinition")
    throw new NotBuilt(
      "invalid",
      "Argo CD refuses an annotation with no value",
      originOf(["metadata", "annotations", key]),
    );
}

/** A document is kept as it is written, unless it has more than the object, or a fault that Argo CD reads past. */
function textOf({ manifest, originOf }: Target): string {
  const { source, path, problems, hasValue } = manifest;
  const isPlain = source && !source.json && path.length === 0 && problems.length === 0;
  if (isPlain || !hasValue) return source?.text.endsWith("\n") ? source.text : `${source?.text}\n`;
  try {
    return toYaml([manifest.read()]);
  } catch {
    throw new NotBuilt(
      "unchecked",
      "an object has what YAML cannot hold, such as half of a surrogate pair",
      originOf([]),
    );
  }
}

/** `namespace` is that of the objects which name none. */
export function combine(parts: readonly Built[], namespace: string): Output {
  const issues: OutputIssue[] = parts.flatMap((part) => part.issues ?? []);
  const warn = (message: string, origin: Origin | undefined): number =>
    issues.push({ code: "duplicate", severity: "warning", message, origin });
  const targets = new Map<unknown, Target>();
  for (const { manifests, trace } of parts) {
    for (const manifest of manifests) {
      const target: Target = { manifest, originOf: (path, atKey) => trace?.(manifest, path, atKey) };
      check(target);
      const { reference } = manifest;
      const name = textAt(manifest.read(), "metadata", "name");
      const identity = [groupOf(reference.apiVersion ?? ""), reference.kind, reference.namespace ?? namespace, name];
      const key = name ? identity.join(" ") : target;
      const earlier = targets.get(key);
      if (earlier)
        warn(
          `this ${reference.kind} comes again in the Application, and only the last is applied`,
          earlier.originOf([]),
        );
      for (const { code, message, path = [] } of manifest.problems)
        if (code === "duplicate") warn(`${message}; Argo CD takes the last`, target.originOf(path, true));
      targets.set(key, target);
    }
  }
  const byLine = new Map<number | undefined, Target>();
  let line = 1;
  const texts = [...targets.values()].map((target) => {
    const text = `---\n${textOf(target)}`;
    target.manifest.release();
    byLine.set(line, target);
    line += text.split("\n").length - 1;
    return text;
  });
  const text = texts.join("");
  return {
    text,
    trace: (manifest, path, atKey) => byLine.get(manifest.source?.line)?.originOf(path, atKey),
    standIn: parts.find(({ standIn }) => standIn && holds(text, standIn))?.standIn,
    omission: parts.find(({ omission }) => omission)?.omission,
    issues,
  };
}
