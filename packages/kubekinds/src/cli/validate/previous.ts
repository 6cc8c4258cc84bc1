// --previous and --base: reads the manifests that were applied before.

import { findManifests, type InputText, requestOf, UsageError, type Variables } from "@kubekinds/repository/internal";
import { soundManifests } from "@kubekinds/repository/internal/files";
import { EarlierManifests, type Loader, readBase, uncomparedRoots } from "@kubekinds/repository/internal/previous";
import type { Settings } from "../options/settings.js";
import { blaming } from "../usage.js";

export interface Current {
  /** The files that the run was given, and what it checks after any rendering. */
  written: readonly InputText[];
  inputs: readonly InputText[];
  load: Loader;
  variables: Variables | undefined;
}

export async function readEarlier(
  settings: Settings,
  { written, inputs, load, variables }: Current,
): Promise<{ earlier: EarlierManifests; uncompared: InputText[] }> {
  const { previous, base, render, namespace, repeatedKeys } = settings;
  if (base !== undefined && previous.length > 0) throw new UsageError("--previous and --base exclude each other");
  const texts =
    base === undefined ? await load(previous) : await blaming("--base: ", () => readBase(base, written, load, render));
  const earlier = new EarlierManifests(namespace, base === undefined ? undefined : inputs);
  // A fault in an earlier commit cannot be corrected now, so its object just counts as new.
  for (const text of texts)
    for (const manifest of base === undefined ? soundManifests([text], repeatedKeys) : findManifests(text))
      earlier.add(requestOf(manifest, variables));
  return { earlier, uncompared: uncomparedRoots(inputs, texts, base !== undefined) };
}
