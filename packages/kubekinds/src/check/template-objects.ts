// Checks the objects of an OpenShift Template. The server stores a Template whatever they are, and refuses them only
// when it is processed, so their issues have the source "controller".
import type { Issue } from "@kubekinds/runtime";
import { type Fields, isObject, type Report, run } from "@kubekinds/runtime/internal";
import type { Check } from "./checker.js";
import type { CheckOptions } from "./options.js";
import { type Filled, isTemplate, objectsOfTemplate, parameterFiller } from "./template-parameters.js";
import { isOfUnknownGroup } from "./unknown-group.js";
import { UnknownValues } from "./unknown-values.js";

function checkFilled({ value, unknowns }: Filled, check: (value: unknown) => Issue[]): Issue[] {
  const issues = check(value);
  const refused = new Set(issues.filter(({ severity }) => severity === "error").map(({ field }) => field));
  const unknown = new UnknownValues(unknowns, refused);
  return issues.filter(({ path, code }) =>
    code === "unknown-field" ? !unknown.isAbout(path, code) : !unknown.mayCause(path, code),
  );
}

/** Processing drops a namespace, unless a parameter gives it. */
function withoutFixedNamespace(object: Fields): Fields {
  const { metadata } = object;
  if (!isObject(metadata) || /\$\{\w+\}/.test(String(metadata.namespace))) return object;
  return { ...object, metadata: { ...metadata, namespace: undefined } };
}

function checkObject(object: unknown, check: Check, options: CheckOptions): Issue[] {
  const issues = check(object, options);
  const { apiVersion, kind } = object as { apiVersion: string; kind: string };
  if (issues[0]?.code !== "unknown-kind" || !isOfUnknownGroup({ apiVersion, kind }, options.kinds)) return issues;
  // Options that pass over unknown kinds would otherwise pass over the whole Template.
  return issues.map((issue) => ({ ...issue, code: "unchecked", severity: "warning" }));
}

export function checkTemplateObjects(template: Fields, check: Check, given: CheckOptions = {}): Issue[] {
  const options = { ...given, previous: undefined, apply: undefined, subresource: undefined };
  const fill = parameterFiller(template);
  const reportAll = (_: unknown, report: Report): void => {
    report.source = "controller";
    // The Template's labels are put on every object, so they are checked once, on a stand-in.
    const labelled = fill({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a", labels: template.labels } });
    for (const { code, path, message, severity } of checkFilled(labelled, (value) => check(value, options)))
      if (path[1] === "labels") report.error(code, path.slice(1), message, severity);
    for (const [index, object] of objectsOfTemplate(template)) {
      // A Template inside another has parameters of its own, which the outer ones may or may not replace.
      if (isTemplate(object)) continue;
      const found = checkFilled(fill(withoutFixedNamespace(object)), (value) => checkObject(value, check, options));
      for (const { code, path, message, severity } of found)
        report.error(code, ["objects", index, ...path], message, severity);
    }
  };
  return run(template, reportAll, undefined, false).issues;
}
