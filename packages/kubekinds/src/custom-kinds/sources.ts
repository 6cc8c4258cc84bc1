import { dirname } from "node:path";
import { findFolderWith, LOCK_FILE } from "../catalogue/find-lock.js";
import { readTexts } from "../cli/inputs/texts.js";
import type { Settings } from "../cli/options/settings.js";
import { UsageError } from "../cli/usage.js";
import type { InputText } from "../pipeline/documents/input-text.js";
import type { KindSource } from "../pipeline/verdicts/kind-source.js";
import { CrdDocuments } from "./crd-documents.js";

async function givenCrds(paths: readonly string[]): Promise<KindSource> {
  const documents = new CrdDocuments({ strict: true });
  for (const path of paths) {
    const texts = await readTexts([path]);
    for (const { unread } of texts) if (unread?.status === "error") throw new UsageError(unread.reason);
    const withCrds = texts.filter((text) => !text.unread && documents.add(text));
    if (withCrds.length === 0) throw new UsageError(`--crd ${path} holds no CustomResourceDefinition`);
  }
  return documents;
}

/** Where a run finds custom kinds, in order of precedence: --crd, the input, the lock, and --schema-location. */
export async function kindSources(settings: Settings, inputs: readonly InputText[]): Promise<KindSource[]> {
  const { crd, schemaLocation, kubernetesVersion, unknownFields } = settings;
  const amongInput = new CrdDocuments({ strict: false });
  for (const input of inputs) if (!input.unread) amongInput.add(input);
  const sources = [await givenCrds(crd), amongInput];
  const lockFolder = settings.config === undefined ? findFolderWith(LOCK_FILE) : dirname(settings.config);
  if (lockFolder !== undefined) {
    const [{ lockedKinds }, { readLock }] = await Promise.all([
      import("./locked-kinds.js"),
      import("../catalogue/lock.js"),
    ]);
    sources.push(lockedKinds(readLock(lockFolder)));
  }
  if (schemaLocation.length > 0) {
    const { schemaLocations } = await import("./schema-locations.js");
    sources.push(schemaLocations(schemaLocation, { kubernetesVersion, strict: unknownFields !== "ignore" }));
  }
  return sources;
}
