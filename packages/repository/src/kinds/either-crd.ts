// A repository of several clusters may install one CRD in several versions. An object is then refused only for what
// all of them refuse.
import { objectsAt } from "@kubekinds/cluster/internal";
import { type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";

const KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields";

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function eitherProperties(a: Fields, b: Fields): Fields {
  const [ofA, ofB] = [a, b].map(({ properties }) => (isObject(properties) ? properties : {})) as [Fields, Fields];
  return Object.fromEntries(
    Object.keys({ ...ofA, ...ofB }).flatMap((name) => {
      const [first, second] = [ownValue(ofA, name), ownValue(ofB, name)];
      if (isObject(first) && isObject(second)) return [[name, eitherSchema(first, second)]];
      // Where the other keeps unknown fields, it takes any value.
      return (first ? b : a)[KEEPS_UNKNOWN] ? [] : [[name, first ?? second]];
    }),
  );
}

/** Undefined leaves the keyword out. */
function eitherKeyword(keyword: string, a: unknown, b: unknown): unknown {
  if (isSame(a, b)) return a;
  if ([KEEPS_UNKNOWN, "nullable"].includes(keyword)) return a || b;
  // A field that is required may be left out where it has a default.
  if (keyword === "default") return b ?? a;
  if (typeof a === "number" && typeof b === "number" && /^m(?:ax|in)/.test(keyword))
    return keyword.startsWith("max") ? Math.max(a, b) : Math.min(a, b);
  if (isObject(a) && isObject(b) && ["items", "additionalProperties"].includes(keyword)) return eitherSchema(a, b);
  if (!Array.isArray(a) || !Array.isArray(b)) return undefined;
  if (keyword === "enum") return [...new Set([...a, ...b])];
  if (keyword === "required") return a.filter((name) => b.includes(name));
  if (keyword === "x-kubernetes-validations") return a.filter((one) => b.some((other) => one?.rule === other?.rule));
}

/** Takes all that either does. */
function eitherSchema(a: Fields, b: Fields): Fields {
  if (a.type !== b.type) return { [KEEPS_UNKNOWN]: true, nullable: true };
  if (!a.additionalProperties !== !b.additionalProperties)
    return { type: a.type, [KEEPS_UNKNOWN]: true, nullable: true };
  const entries = Object.keys({ ...a, ...b }).map((keyword) => [
    keyword,
    keyword === "properties" ? eitherProperties(a, b) : eitherKeyword(keyword, a[keyword], b[keyword]),
  ]);
  const either: Fields = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  if (!either["x-kubernetes-list-map-keys"] && either["x-kubernetes-list-type"] === "map")
    delete either["x-kubernetes-list-type"];
  return either;
}

/** The last of the CRDs that serve a version, with a schema that takes all that any of theirs does. */
export function eitherCrd(crds: readonly Fields[], version: string): Fields | undefined {
  const serving = crds.flatMap((crd) =>
    objectsAt(crd, "spec.versions.*")
      .filter(({ value }) => value.name === version && value.served)
      .map(({ value }) => ({ crd, value })),
  );
  const schemas = serving.flatMap(({ value }) => objectsAt(value, "schema.openAPIV3Schema")).map(({ value }) => value);
  const last = serving.at(-1);
  if (!last || schemas.length === 0) return undefined;
  const versions = [{ ...last.value, schema: { openAPIV3Schema: schemas.reduce(eitherSchema) } }];
  return { ...last.crd, spec: { ...(last.crd.spec as Fields), versions } };
}
