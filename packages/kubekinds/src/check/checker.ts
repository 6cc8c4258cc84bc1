// Finds an object's kind and hands the object to it. Lists are unpacked, as kubectl does.
import type { Issue, Kind } from "@kubekinds/runtime";
import {
  type Fields,
  formatField,
  isObject,
  LimitError,
  mismatch,
  ownValue,
  type Report,
  run,
  wrongType,
} from "@kubekinds/runtime/internal";
import { KIND_INDEX } from "../../generated/kind-index.js";
import type { CheckOptions } from "./options.js";
import { reportUnknownKind } from "./unknown-kind.js";

export type Check = (value: unknown, options?: CheckOptions) => Issue[];

/** Gives the module of a group's package. */
export type GroupLookup = (packageName: string) => object | undefined;

const MAX_LIST_NESTING = 8;

export function indexEntry({ apiVersion, kind }: Fields): [packageName: string, listOf?: string] | undefined {
  return typeof apiVersion === "string" && typeof kind === "string"
    ? ownValue(ownValue(KIND_INDEX, apiVersion), kind)
    : undefined;
}

export function isPlainList({ apiVersion, kind }: Fields): boolean {
  return apiVersion === "v1" && kind === "List";
}

function kindOf(object: Fields, groups: GroupLookup, options?: CheckOptions): Kind | undefined {
  const given = options?.kinds?.findLast(
    ({ apiVersion, kind }) => apiVersion === object.apiVersion && kind === object.kind,
  );
  if (given) return given;
  const packageName = indexEntry(object)?.[0];
  return packageName ? (groups(packageName) as Record<string, Kind> | undefined)?.[object.kind as string] : undefined;
}

function reportTypeMeta({ apiVersion, kind }: Fields, report: Report, options?: CheckOptions): void {
  for (const [field, value] of Object.entries({ apiVersion, kind })) {
    if (value == null || value === "") report.required(field, "to tell what the object is");
    else if (typeof value !== "string") report.within(field, value, () => mismatch(value, report, "a string"));
  }
  if (apiVersion && kind && typeof apiVersion === "string" && typeof kind === "string") {
    reportUnknownKind(apiVersion, kind, options?.kinds ?? [], report);
  }
}

export function checker(groups: GroupLookup): Check {
  const checkInto = (value: unknown, report: Report, options: CheckOptions | undefined): void => {
    if (!isObject(value)) return void wrongType(value, report, "an object with apiVersion and kind");
    const kind = kindOf(value, groups, options);
    if (kind) {
      const prefix = report.pathTo("");
      for (const issue of kind.check(value, options)) {
        const path = [...prefix, ...issue.path];
        report.issues.push({ ...issue, path, field: formatField(path) });
      }
    } else if (!isPlainList(value)) reportTypeMeta(value, report, options);
    else if (report.depth >= 2 * MAX_LIST_NESTING)
      throw new LimitError(`is nested in more than ${MAX_LIST_NESTING} Lists`);
    else if (Array.isArray(value.items)) {
      for (const [index, item] of value.items.entries())
        report.within(["items", index], item, () => checkInto(item, report, options));
    } else report.within("items", value.items, (items) => mismatch(items, report, "a list"));
  };
  return (value, options) => {
    let kind: Kind | undefined;
    const { issues } = run(
      value,
      (root, report) => {
        kind = isObject(root) ? kindOf(root, groups, options) : undefined;
        if (!kind) checkInto(root, report, options);
      },
      // Even a patch has to say what its kind is.
      options?.partial ? { ...options, partial: false } : options,
      false,
    );
    return kind ? kind.check(value, options) : issues;
  };
}
