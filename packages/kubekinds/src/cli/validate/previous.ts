// --previous and --base: reads the manifests that were applied before.

import { findManifests, type InputText, sentRequest, UsageError, type Variables } from "@kubekinds/repository/internal";
import { soundManifests } from "@kubekinds/repository/internal/files";
import { EarlierManifests, type Loader, readBase, uncomparedRoots } from "@kubekinds/repository/internal/previous";
import type { Settings } from "../options/settings.js";
import { blaming } from "../usage.js";

/** `written` are the files that the run was given. */
export async function readEarlier(
  { previous, base, render }: Settings,
  written: readonly InputText[],
  load: Loader,
): Promise<InputText[]> {
  if (base !== undefined && previous.length > 0) throw new UsageError("--previous and --base exclude each other");
  return base === undefined ? load(previous) : blaming("--base: ", () => readBase(base, written, load, render));
}

/** `inputs` are what the run checks, after any rendering. */
export function pairEarlier(
  { base, namespace, repeatedKeys }: Settings,
  texts: readonly InputText[],
  inputs: readonly InputText[],
  variables: Variables | undefined,
): { earlier: EarlierManifests; uncompared: InputText[] } {
  const earlier = new EarlierManifests(namespace, base === undefined ? undefined : inputs);
  // A fault in an earlier commit cannot be corrected now, so its object just counts as new.
  for (const text of texts)
    for (const manifest of base === undefined ? soundManifests([text], repeatedKeys) : findManifests(text))
      earlier.add(sentRequest(manifest, variables));
  return { earlier, uncompared: uncomparedRoots(inputs, texts, base !== undefined) };
}
