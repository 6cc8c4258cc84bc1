import { formatTest } from "@kubekinds/crd-runtime";
import type { RuleContext } from "@kubekinds/runtime/internal";
import type { SchemaNode } from "./schema-tree.js";

type TextTest = (text: string) => boolean;

/** `k8s-short-name` and `k8s-long-name` apply to defaults from this release, and to custom resources from the next. */
const NAME_FORMATS_SINCE = 34;
const WARNINGS_SINCE = 34;
const NUMBER_WARNINGS_SINCE = 36;

/** The test of a string format in a default, if the release knows it. */
export function stringFormatTest(format: string, release: number): TextTest | undefined {
  return release < NAME_FORMATS_SINCE && format.startsWith("k8s") ? undefined : formatTest(format);
}

function isKnownFormat(type: string, format: string, release: number): boolean {
  if (type !== "string" && release < NUMBER_WARNINGS_SINCE) return true;
  if (type === "integer") return format === "int32" || format === "int64";
  if (type === "number") return format === "float" || format === "double";
  if (type !== "string" && type !== "") return false;
  return format === "password" || stringFormatTest(format, release - 1) !== undefined;
}

export function verifyFormatIsKnown({ type, format }: SchemaNode, context: RuleContext): void {
  if (!format || context.release < WARNINGS_SINCE || isKnownFormat(type ?? "", format, context.release)) return;
  context.warn("invalid", "format", `${context.found(format)}, which the server does not know here, and so ignores`);
}
