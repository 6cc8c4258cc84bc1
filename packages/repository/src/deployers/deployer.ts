// What a deployer is. list.ts says which there are, and render.ts runs them.
import { join } from "node:path";
import type { InputText, Permission } from "../documents/input-text.js";
import type { ProgramOptions } from "../programs.js";
import type { SourceFiles } from "./source-files.js";

export interface RenderOptions extends Record<Permission, boolean> {
  /** What charts see as the cluster's version. */
  kubernetesVersion: string;
  /** The objects of a module are left as they are, whatever they ask to be deployed. */
  buildsNothingForModules?: boolean | undefined;
}

/** A file or an object that asks for something to be deployed. */
export interface Declaration {
  /** The file itself, or the one that the object is written in. */
  file: string;
  /** As it is written, or as another root rendered it. */
  object?: unknown;
  /** The file of the first root on the way here, which tells one cluster from another. */
  entryFile: string;
}

export type Output = Pick<InputText, "text" | "trace" | "variables" | "mayBeSet" | "standIn" | "omission"> & {
  warning?: string | undefined;
};

/** Something that is built and applied as a whole. */
export interface Root {
  /** As reports show it. */
  name: string;
  /** The files that its output stands for. What asks for a root in one of them is built only as a part of this one. */
  files: ReadonlySet<string>;
  /** Equal for two roots that have the same output. */
  key?: string;
  /** Two roots with the same output may differ in this. */
  mayBeSet?: InputText["mayBeSet"];
  /** @throws {NotBuilt} */
  build(): Promise<Output>;
}

/** Called once for a run. What it returns gives the root that a declaration asks for, if any. */
export type Deployer = (sources: SourceFiles, options: RenderOptions) => (declaration: Declaration) => Root | undefined;

export interface Place {
  file: string;
  line: number;
}

/** The message completes "was not built: ", and says what to do unless a permission would do it. */
export class NotBuilt extends Error {
  /** `invalid`: it would fail wherever it was built. `unchecked`, or a permission: it only lacks something here. */
  constructor(
    readonly verdict: "invalid" | "unchecked" | Permission,
    message: string,
    readonly place: Place | undefined = undefined,
  ) {
    super(message);
  }
}

export function unbuiltRoot(name: string, verdict: NotBuilt["verdict"], reason: string): Root {
  return { name, files: new Set(), build: () => Promise.reject(new NotBuilt(verdict, reason)) };
}

/** What a version manager needs to find the program that it stands in for. */
const KEPT_VARIABLES = /^(?:HOME|USERPROFILE|SYSTEMROOT|XDG_\w+|(?:ASDF|MISE|AQUA)_(?!.*TOKEN)\w+)$/i;

/**
 * How kustomize and helm are run. Unless a permission makes it `open`, they have none of the user's variables, helm
 * settings, plugins or clusters. What they are given names no URL; the proxy that cannot be reached is a second guard.
 */
export function confinedTo(scratch: string, open: boolean): ProgramOptions {
  const kept = Object.fromEntries(Object.entries(process.env).filter(([name]) => open || KEPT_VARIABLES.test(name)));
  const absent = [
    "HELM_CONFIG_HOME",
    "HELM_CACHE_HOME",
    "HELM_DATA_HOME",
    "HELM_PLUGINS",
    "KUBECONFIG",
    "DOCKER_CONFIG",
  ];
  const closed = {
    ...Object.fromEntries(absent.map((name) => [name, join(scratch, name)])),
    ...{ HTTP_PROXY: "http://127.0.0.1:0", HTTPS_PROXY: "http://127.0.0.1:0", GIT_ALLOW_PROTOCOL: "" },
  };
  return { env: { ...kept, ...(!open && closed), TMPDIR: scratch, TMP: scratch }, seconds: 120 };
}
