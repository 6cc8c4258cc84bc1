// What a deployer is. list.ts says which there are, and render.ts runs them.
import { join } from "node:path";
import type { Unknown } from "@kubekinds/cluster/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { InputText, Origin, Permission, RootIssue } from "../documents/input-text.js";
import type { ProgramOptions } from "../programs.js";
import type { Remotes } from "../remotes/remotes.js";
import type { ChartCluster } from "./helm/cluster.js";
import type { SourceFiles } from "./source-files.js";

export interface RenderOptions {
  /** Kustomize may run plugins. What may be downloaded is up to `remotes`. */
  plugins: boolean;
  remotes: Remotes;
  cluster: ChartCluster;
  /** The objects that are already in the cluster. */
  context: readonly InputText[];
  /** For the objects that neither name one nor are given one by their deployer. */
  namespace?: string | undefined;
  /** They go over those of any Flux Kustomization. */
  variables?: Readonly<Record<string, string>> | undefined;
  /** The command line says how objects are applied, for those that no deployer is known to. */
  isApplyGiven?: boolean | undefined;
  /** Warn of likely faults too. */
  references?: boolean | undefined;
  /** The objects of a module are left as they are, whatever they ask to be deployed. */
  buildsNothingForModules?: boolean | undefined;
}

/** An object of a file, of the context, or of a root's output. */
export interface KnownObject {
  /** As it would be sent: with its variables substituted, and in the namespace that its deployer gives it. */
  object: unknown;
  /** The places where it holds a stand-in. */
  unknowns: readonly Unknown[];
  /** The file that it is written in. */
  file: string;
  /** Where one of its fields was written. */
  originOf(path: Path, atKey?: boolean): Origin | undefined;
}

export interface ObjectName {
  /** Empty for the core group. */
  group: string;
  kind: string;
  name: string;
  /** With none, any namespace will do. */
  namespace?: string | undefined;
}

/**
 * What the same cluster has. A deployer asks before it returns its roots, and never while it builds them: it is called
 * again if another root changes the answer.
 */
export interface KnownObjects {
  /** Undefined if there is none, or if several that differ are equally near. */
  find(name: ObjectName): KnownObject | undefined;
  /** One for each namespace and name. */
  ofKind(group: string, kind: string): KnownObject[];
}

/** A file or an object that asks for something to be deployed. For a file, `object` is undefined. */
export interface Declaration extends KnownObject {
  /** The file of the first root on the way here, which tells one cluster from another. */
  entryFile: string;
  objects: KnownObjects;
  /** What the cluster will have once the work tree is tagged and deployed. */
  unreleased: KnownObjects;
  /** That of the output which has it. */
  release?: InputText["release"];
}

/** What is wrong with a root that was built. With no origin, it is reported where the root is asked for. */
export interface OutputIssue extends Pick<RootIssue, "code" | "message" | "severity" | "needs"> {
  origin?: Origin | undefined;
  /** Asked once every root was tried, since another may show that it is no fault, or might have if it were built. */
  isMoot?(isAllBuilt: boolean): boolean;
}

export interface Output
  extends Pick<
    InputText,
    "text" | "trace" | "variables" | "isPastSubstitution" | "standIn" | "omission" | "release" | "sendingOf"
  > {
  /** An error among them means that something which would be applied is missing from the text, or would not be applied. */
  issues?: readonly OutputIssue[] | undefined;
}

export function uncheckedWarning(message: string | undefined): OutputIssue[] {
  return message ? [{ code: "unchecked", severity: "warning", message }] : [];
}

/** Something that is built and applied as a whole. */
export interface Root {
  /** As reports show it. */
  name: string;
  /**
   * The files that its output stands for. What asks for a root in one of them is built only as a part of this one.
   * `build` may add to them.
   */
  files: ReadonlySet<string>;
  /** Equal for two roots that have the same output. */
  key?: string;
  /** @throws {NotBuilt} */
  build(): Promise<Output>;
}

/** Gives the roots that a declaration asks for. */
export type RootsOf = (declaration: Declaration) => Root[];

/** Called once for a run. */
export type Deployer = (sources: SourceFiles, options: RenderOptions) => RootsOf | Promise<RootsOf>;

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
    /** With none, the fault is reported where the root is asked for. */
    readonly place: Place | Origin | undefined = undefined,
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
