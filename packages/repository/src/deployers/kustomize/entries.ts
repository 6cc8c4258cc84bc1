// What the copy of a root is made of.
import type { Fields } from "@kubekinds/runtime/internal";
import type { Origin } from "../../documents/input-text.js";
import type { ChartReference } from "../../remotes/remotes.js";
import { NotBuilt } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import type { Role } from "./kustomization.js";
import type { Download } from "./remote.js";
import type { Written } from "./written.js";

/** Where the paths of a kustomization start from, and what they may lead to. */
export interface Scope {
  folder: string;
  /** The kustomization's or the configuration's own. */
  file: string;
  /** The remote base that it is a part of. */
  tree?: Download | undefined;
  /** The line of the repository that leads here, if the file is someone else's. */
  remoteAt?: Origin | undefined;
}

/** A file of the copy, or a chart. */
export interface Entry extends Omit<Scope, "folder"> {
  /** The field that names it. */
  named?: Written | undefined;
  /** What we write. With none, the file is copied. */
  text?: () => string;
  role?: Role | "chart";
  /** For a built-in plugin's configuration, as we write it. */
  settings?: Written<Fields> | undefined;
  /** For what is in no file of its own: a text that is written in place, or that helm rendered. */
  objects?: () => Written[];
  /** For a generator's file: the generator as we write it, whether the file has lines of KEY=VALUE, and whether git ignores it. */
  generator?: { isSecret: boolean; isEnv: boolean; mayBeAbsent: boolean; read(): unknown } | undefined;
}

/** A kustomization. Its fields are as we write them, so each name in them leads to an entry or another layer. */
export interface Layer extends Written<Fields> {
  folder: string;
}

/** An item of `helmCharts`, or the configuration of the plugin that stands behind that field. */
export interface ChartUse extends Layer {
  chart: string | ChartReference;
  /** The path of its entry. */
  path: string;
  /** A plugin's configuration does not get the namespace of the kustomizations. */
  inheritsNamespace: boolean;
  nameTemplate: string;
}

/** @throws {NotBuilt} */
export function bytesOf({ file, named }: Entry, sources: SourceFiles): Buffer {
  try {
    return sources.bytes(file);
  } catch (error) {
    throw new NotBuilt("invalid", (error as NotBuilt).message, named?.originOf([]));
  }
}
