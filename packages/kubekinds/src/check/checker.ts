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
  withSizeLimit,
  wrongType,
} from "@kubekinds/runtime/internal";
import type { DefinedKind } from "@kubekinds/runtime/internal/updates";
import { KIND_INDEX } from "../../generated/kind-index.js";
import { featureGatesProblem } from "./cluster-options.js";
import type { CheckOptions } from "./options.js";
import { checkTemplateObjects } from "./template-objects.js";
import { isTemplate } from "./template-parameters.js";
import { reportUnknownKind } from "./unknown-kind.js";

export type Check = (value: unknown, options?: CheckOptions) => Issue[];

/** Checks an object with `previous`, `apply` or `subresource` among the options. */
export type ChangeCheck = (kind: Kind, value: unknown, options: CheckOptions) => Issue[];

/** Gives the module of a group's package. */
export type GroupLookup = (packageName: string) => object | undefined;

export const MAX_LIST_NESTING = 8;

/** With one of these, a value is not safe to walk. */
const STOPS_THE_CHECK: ReadonlySet<string> = /*#__PURE__*/ new Set(["type", "limit", "unchecked", "options"]);

export function indexEntry({ apiVersion, kind }: Fields): [packageName: string, listOf?: string] | undefined {
  return typeof apiVersion === "string" && typeof kind === "string"
    ? ownValue(ownValue(KIND_INDEX, apiVersion), kind)
    : undefined;
}

export function isPlainList({ apiVersion, kind }: Fields): boolean {
  return apiVersion === "v1" && kind === "List";
}

export function kindOf(object: Fields, groups: GroupLookup, options?: Pick<CheckOptions, "kinds">): Kind | undefined {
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

/** The items of a List are compared with those of the same kind, namespace and name in the previous List. */
function previousItems(previous: unknown): (item: unknown) => unknown {
  const identity = (item: unknown): string => {
    const { kind, metadata } = isObject(item) ? item : ({} as Fields);
    return [kind, (metadata as Fields | undefined)?.namespace, (metadata as Fields | undefined)?.name].join("/");
  };
  const items = isObject(previous) && Array.isArray(previous.items) ? previous.items : [previous];
  const byIdentity = new Map(items.map((item) => [identity(item), item]));
  return (item) => byIdentity.get(identity(item));
}

export function checker(groups: GroupLookup, checkChange?: ChangeCheck): Check {
  const checkAs = (kind: Kind, value: unknown, options?: CheckOptions): Issue[] => {
    const isChange = checkChange && options && (options.previous != null || options.apply || options.subresource);
    const issues = isChange ? checkChange(kind, value, options) : kind.check(value, options);
    const isWhole = !options?.partial && !options?.subresource;
    if (isTemplate(kind) && isWhole && !issues.some(({ code }) => STOPS_THE_CHECK.has(code)))
      issues.push(...checkTemplateObjects(value as Fields, check, options));
    const facts = (kind as Partial<DefinedKind>)["~facts"];
    // Only what has a collection is stored. kubectl sends the items of a List one by one.
    return facts?.plural ? withSizeLimit(issues, value, !!facts.custom) : issues;
  };
  const checkInto = (value: unknown, report: Report, options: CheckOptions | undefined): void => {
    if (!isObject(value)) return void wrongType(value, report, "an object with apiVersion and kind");
    const kind = kindOf(value, groups, options);
    if (kind) {
      const prefix = report.pathTo("");
      for (const issue of checkAs(kind, value, options)) {
        const path = [...prefix, ...issue.path];
        report.issues.push({ ...issue, path, field: formatField(path) });
      }
    } else if (!isPlainList(value)) reportTypeMeta(value, report, options);
    else if (report.depth >= 2 * MAX_LIST_NESTING)
      throw new LimitError(`is nested in more than ${MAX_LIST_NESTING} Lists`);
    else if (Array.isArray(value.items)) {
      const previousOf = options?.previous != null && previousItems(options.previous);
      for (const [index, item] of value.items.entries()) {
        const own = previousOf ? { ...options, previous: previousOf(item) } : options;
        report.within(["items", index], item, () => checkInto(item, report, own));
      }
    } else report.within("items", value.items, (items) => mismatch(items, report, "a list"));
  };
  const check: Check = (value, options) => {
    let kind: Kind | undefined;
    const { issues } = run(
      value,
      (root, report) => {
        const problem = options?.featureGates && featureGatesProblem(options);
        if (problem) return report.error("options", "", problem);
        kind = isObject(root) ? kindOf(root, groups, options) : undefined;
        if (!kind) checkInto(root, report, options);
      },
      // Even a patch has to say what its kind is.
      options?.partial ? { ...options, partial: false } : options,
      false,
    );
    return kind ? checkAs(kind, value, options) : issues;
  };
  return check;
}
