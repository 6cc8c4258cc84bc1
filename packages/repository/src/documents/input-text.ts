import type { Path } from "@kubekinds/yaml/internal";
import type { KustomizeUse } from "../applies/kustomize-use.js";
import type { Manifest } from "./manifest.js";

/** Where a field of a rendered object was written: in an object of a source file, or somewhere in a template. */
export type Origin = { manifest: Manifest; path: Path } | { file: string; line?: number };

/** A file, a stream, or the output of rendering one kustomize root or chart. */
export interface InputText {
  /** As reports show it. */
  name: string;
  text: string;
  /** It was found in a folder or by a glob, so it may be any sort of YAML or JSON. */
  discovered?: boolean;
  /** The text is not looked at, and the report has this entry in its place. */
  unread?: { status: "skipped" | "error"; reason: string };
  /** What is wrong with a root itself, such as why it was not built, at a line of the file that `name` gives. */
  rootIssue?: { message: string; severity: "error" | "warning"; line: number };
  kustomize?: KustomizeUse;
  /** The values that Flux would substitute in this text. */
  variables?: Record<string, string>;
  /** For rendered output. The path `[]` asks where the object itself was written. */
  trace?: (rendered: Manifest, path: Path) => Origin | undefined;
}
