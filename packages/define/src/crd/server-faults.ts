// The finished CRD gets the API server's verdict, which is then told in the terms of the definition.
import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import type { Issue } from "@kubekinds/runtime";
import { formatField, type PathSegment, valueAt, withSizeLimit } from "@kubekinds/runtime/internal";
import type { Place } from "../faults.js";
import { IMMUTABLE, isPresenceRule } from "./presence.js";

/** The options that fields of the CRD come from, where their names differ. */
const OPTIONS: Record<string, string> = {
  group: "apiVersion",
  additionalPrinterColumns: "printerColumns",
  deprecationWarning: "deprecated",
  singular: "kind",
  listKind: "kind",
};

const KEYWORDS: Record<string, string> = {
  "x-kubernetes-list-map-keys": "listKeys()",
  "x-kubernetes-list-type": "listKeys() or listSet()",
  "x-kubernetes-map-type": "atomic()",
};

const IN_ZOD: [crd: string, zod: string][] = [
  ["maxItems, maxProperties and maxLength", ".max(), or maxProperties() for a record"],
  ['x-kubernetes-list-type: "map"', "listKeys()"],
];

function optionAt(place: Place, path: PathSegment[]): Place {
  const steps = path.filter((step) => step !== "names" && step !== "subresources");
  return steps.reduce((at, step) => at.at(OPTIONS[step] ?? step), place);
}

function subjectOf(schema: unknown, path: PathSegment[]): string {
  const [keyword = "", index = 0, part = "rule"] = path;
  const rule = keyword === "x-kubernetes-validations" && valueAt(schema, [keyword, index, "rule"]);
  if (!rule) return KEYWORDS[keyword] ?? formatField(path);
  if (isPresenceRule(valueAt(schema, [keyword, index])))
    return `immutable() on ${valueAt(schema, [keyword, index, "fieldPath"])}`;
  return `${part === "rule" ? "" : `the ${part} of `}${rule === IMMUTABLE ? "immutable()" : `rule(${JSON.stringify(rule)})`}`;
}

function refuseInSchema(schema: unknown, path: PathSegment[], issue: Issue, place: Place): void {
  const { code, message } = issue;
  const [keyword, next] = path as [string?, string?];
  const steps = keyword === "properties" ? 2 : keyword === "items" || keyword === "additionalProperties" ? 1 : 0;
  if (steps > 0 && path.length >= steps) {
    const inner = steps === 2 ? place.at(next as string) : place.entry;
    refuseInSchema(valueAt(schema, path.slice(0, steps)), path.slice(steps), issue, inner);
    return;
  }
  if (keyword === "default" && code === "required") {
    place.refuse(
      "is a key of its list, so it must be required or have a .default(); a core type's own list, such as IContainerSchema.shape.ports, has its keys",
    );
    return;
  }
  const inZod = IN_ZOD.reduce((text, [crd, zod]) => text.replace(crd, zod), message);
  place.refuse(keyword ? `${subjectOf(schema, path)}: ${inZod}` : inZod);
}

/** A warning is of something that the server would ignore, so it is a fault too. `versions` has the place of each. */
export function refuseAsServer(
  crd: CustomResourceDefinition,
  kubernetesVersion: string | undefined,
  versions: [Place, ...Place[]],
): void {
  const [root] = versions;
  const issues = withSizeLimit(CustomResourceDefinition.check(crd, { kubernetesVersion }), crd, false);
  // What we made of the user's words, the CRD's name and the rules on presence, only repeats a fault of theirs.
  const isOurs = ({ field, path }: Issue): boolean =>
    field === "metadata.name" || isPresenceRule(valueAt(crd, path.slice(0, -1)));
  for (const issue of issues.every(isOurs) ? issues : issues.filter((each) => !isOurs(each))) {
    const { path, message, code } = issue;
    const [top, section, index, part] = path;
    const version = section === "versions" ? versions[index as number] : undefined;
    if (code === "options") root.refuse(message);
    else if (!version) optionAt(root, top === "spec" ? path.slice(1) : path).refuse(message);
    else if (part === "schema") refuseInSchema(valueAt(crd, path.slice(0, 5)), path.slice(5), issue, version);
    else if (part === "name") (version === root ? root.at("apiVersion") : version).refuse(message);
    else optionAt(version, path.slice(3)).refuse(message);
  }
}
