import type { IssueCode } from "@kubekinds/runtime";
import type { Path } from "@kubekinds/yaml/internal";
import type { Substitution } from "../applies/resolve.js";
import type { SendingOf } from "../applies/sending.js";
import type { Frame, Span } from "./document-view.js";
import type { Manifest, ObjectReference } from "./manifest.js";

/** A place in a module's code. */
export interface Excerpt extends Span {
  /** A span keeps to one line, and the expression may not. */
  lastLine: number;
  frame(): Frame | undefined;
}

/** A comment in a module's code, without its marks, and the lines of what it is about. */
export interface CodeComment {
  file: string;
  line: number;
  text: string;
  first: number;
  last: number;
}

/**
 * Where a field of a rendered object was written: in an object of a source file, in a template, or in code. There,
 * `calls` are those of the helpers that gave the object.
 */
export type Origin = (
  | { manifest: Manifest; path: Path }
  | { file: string; line?: number; path?: Path; excerpt?: Excerpt; calls?: { file: string; line: number }[] }
) & {
  /** It is among a chart's values, any of which may be meant for a Secret. `secret`: it came from one. */
  value?: "plain" | "secret";
  /** The key is meant, and not its value. */
  atKey?: boolean;
  /** The value is a text, and this line of it is meant, counted from 0. */
  lineInText?: number | undefined;
  /** The value is YAML that a template gave. Finds where one of its fields was written. */
  inText?(path: Path): Origin | undefined;
  /** It stands in for a template that the repository does not have. */
  isForeign?: boolean;
  /** Its manifest is the YAML in a string of this one. */
  outer?: Manifest;
  /** Finds the value that a template put here. That runs helm, so it is called only to place an issue. */
  refine?(fault: Fault): Promise<Origin | undefined>;
  /** Takes out of a text what may have come from a Secret. */
  redact?(text: string): string;
  /** The same for a name or a key, which stays if its words are also written where nothing is secret. */
  redactName?(name: string): string;
};

/** What tells whether a template or its value is to blame. */
export interface Fault {
  /** The field is a number or a boolean, and must be a string. */
  lacksQuotes: boolean;
  isUnknownField: boolean;
  isWarning: boolean;
}

/** The value that a template put there. That may itself be a template's, as in a chart of Applications. */
export async function valueBehind(origin: Origin | undefined, fault: Fault): Promise<Origin | undefined> {
  const value = await origin?.refine?.(fault);
  if (!value) return undefined;
  const found = (await valueBehind(value, { ...fault, lacksQuotes: false, isUnknownField: !!value.atKey })) ?? value;
  return value.value === "secret" ? { ...found, value: "secret" } : found;
}

/** What rendering does only if the user allows it: download, or run kustomize's plugins. */
export type Permission = "fetch" | "plugins";

/** What is wrong with a root itself, such as why it was not built. */
export interface RootIssue {
  code: IssueCode;
  message: string;
  severity: "error" | "warning";
  line: number;
  /** Gives it a column, a frame and the ignore comments there. */
  origin?: Origin | undefined;
  /** With this, it would be built. */
  needs?: Permission | undefined;
  /** What an ignore can call a root that no object asks for. */
  root?: Pick<ObjectReference, "kind" | "name">;
}

/** What the kustomizations that name a file do with it. */
export interface KustomizeUse {
  /** With a `target`, the patch's own kind and name are not used. */
  patch?: "named" | "targeted";
  /** Its objects are put into a namespace. */
  setsNamespace?: boolean;
  /** The keys of the labels that its objects are given, in their selectors and pod templates too. */
  selectorLabels?: string[];
  /** Those that are given to pod templates, with or without the selectors. */
  podLabels?: string[];
}

/** Why `render` does not print something. */
export interface Omission {
  /** Completes "is left out, because ". */
  reason: string;
  /** Something would be applied in its place, so what is printed is not whole. */
  isLoss: boolean;
}

/** A file, a stream, or the output of rendering one kustomize root or chart. */
export interface InputText {
  /** As reports show it. */
  name: string;
  text: string;
  /** It was found in a folder or by a glob, so it may be any sort of YAML or JSON. */
  discovered?: boolean;
  /** The text is not looked at, and the report has this entry in its place. `isModule`: it has not been run. */
  unread?: { status: "skipped" | "error"; reason: string; isModule?: true; excerpt?: Excerpt | undefined };
  /** The text is what a module exports. `values` are its objects as they were made, so an instance still has its class. */
  module?: { values: unknown[]; comments(word: string): CodeComment[] };
  /** The top of the repository that it was found in. */
  top?: string | undefined;
  /** The text is empty, and the report has this at a line of the file that `name` gives. */
  rootIssue?: RootIssue;
  /** For an object of the text that asks for a root, as a HelmRelease does. */
  rootIssuesOf?: (manifest: Manifest) => RootIssue[] | undefined;
  /** The text stands for a root that is asked for in this file. If the root was not built, it is empty and has no `trace`. */
  rootFile?: string;
  /** An object asks for the root, so it is no part of another. */
  isAskedFor?: boolean;
  /**
   * The kind, namespace and name of each such object, and the folder of the file that its cluster starts from. Each
   * cluster may have a root of one name, so `place` is a path that only this one has.
   */
  askedBy?: { id: string; cluster: string; place: string }[];
  /** A word that stands in the text for what could not be read. */
  standIn?: string | undefined;
  kustomize?: KustomizeUse;
  /** What Flux would substitute in this text. */
  variables?: Substitution | undefined;
  /** Flux substitutes in a HelmRelease, and never in what that renders, whatever variables the run is given. */
  isPastSubstitution?: boolean | undefined;
  /** How its deployer sends each object. */
  sendingOf?: SendingOf | undefined;
  /** The text is checked, but it is not what would be applied. */
  omission?: Omission | undefined;
  /** Its root deploys these tags or commits. It is made of their files, or of the work tree's, which a later one will have. */
  release?: { refs: readonly string[]; isNext: boolean } | undefined;
  /** For rendered output. The path `[]` asks where the object itself was written, and `atKey` for the field's name. */
  trace?: (rendered: Manifest, path: Path, atKey?: boolean) => Origin | undefined;
}

/** An entry of the report that is about a root itself, and none of its objects. */
export function rootEntry(file: string, rootIssue: RootIssue): InputText {
  return { name: file, text: "", unread: { status: "skipped", reason: "a kustomization or a chart" }, rootIssue };
}
