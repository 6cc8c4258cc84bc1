// Checks the objects of an OpenShift Template. The server stores a Template whatever they are, and refuses them only
// when it is processed, so their issues have the source "controller".

import type { Issue } from "@kubekinds/runtime";
import { type Fields, isObject, type PathSegment, type Report, run } from "@kubekinds/runtime/internal";
import { type KindRegistry, typeOf } from "../kinds/registry.js";
import { isOfUnknownGroup } from "../kinds/unknown-kind.js";
import type { CheckOptions } from "../options.js";
import { type Check, validateWithUnknowns } from "../unknown-values.js";
import { objectsOfTemplate, parameterFiller } from "./parameters.js";

/** Processing drops a namespace, unless a parameter gives it. */
function withoutFixedNamespace(object: Fields): Fields {
  const { metadata } = object;
  if (!isObject(metadata) || /\$\{\w+\}/.test(String(metadata.namespace))) return object;
  return { ...object, metadata: { ...metadata, namespace: undefined } };
}

export function checkTemplateObjects(
  template: Fields,
  kinds: KindRegistry,
  given: CheckOptions,
  check: Check,
): Issue[] {
  const options = { ...given, previous: undefined, apply: undefined };
  const fill = parameterFiller(template);
  const issuesOf = (object: Fields): Issue[] => validateWithUnknowns(fill(object), undefined, options, check).issues;
  const reportAll = (_: unknown, report: Report): void => {
    const add = (
      { code, path, message, severity, field: _field, source: _source, ...details }: Issue,
      place: PathSegment[],
    ): void => {
      Object.assign(report, { details, source: "controller" });
      report.error(code, [...place, ...path], message, severity);
    };
    // The Template's labels are put on every object, so they are checked once, on a stand-in.
    for (const issue of issuesOf({ apiVersion: "v1", kind: "Pod", metadata: { labels: template.labels } }))
      if (issue.path[1] === "labels") add({ ...issue, path: issue.path.slice(1) }, []);
    for (const { value, path } of objectsOfTemplate(template)) {
      const type = typeOf(value);
      for (const issue of issuesOf(withoutFixedNamespace(value))) {
        // Options that pass over unknown kinds would otherwise pass over the whole Template.
        const isExcused = issue.code === "unknown-kind" && type && isOfUnknownGroup(type, kinds.lookUp(type));
        add(isExcused ? { ...issue, code: "unchecked", severity: "warning" } : issue, path);
      }
    }
  };
  return run(template, reportAll, undefined, false).issues;
}
