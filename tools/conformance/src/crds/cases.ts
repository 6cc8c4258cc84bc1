// Turns the tables in tools/conformance/crds into CRDs, and into objects with the verdict that each should get.

import { readFileSync } from "node:fs";
import { loadYaml } from "@kubekinds/yaml";
import type { JsonObject } from "../json.js";

/**
 * Values by the field that they are refused at, below the entry's own, which is `.`. A plain list is short for that one.
 * The own field of a whole resource is the object.
 */
type Refusals<Row> = Row[] | Record<string, Row[]>;

interface Entry {
  schema: object;
  subresources?: object;
  accept?: unknown[];
  reject?: Refusals<unknown>;
  acceptUpdates?: [stored: unknown, next: unknown][];
  rejectUpdates?: Refusals<[stored: unknown, next: unknown]>;
}

export interface CrdCase {
  title: string;
  manifest: JsonObject;
  /** Set on an update. */
  previous?: JsonObject;
  verdict: "accept" | "reject";
  /** Where a refusal is reported. */
  field: string;
}

export interface CrdSuite {
  kind: string;
  crd: object;
  /** Where a cluster keeps these objects. */
  path: string;
  cases: CrdCase[];
}

const GROUP = "cases.kubekinds.example";
const FIELD_TABLES: string[] = ["keywords", "composites", "formats", "rules"];

export function readCaseFile(name: string): string {
  return readFileSync(new URL(`../../crds/${name}`, import.meta.url), "utf8");
}

function readTable(name: string): [string, Entry][] {
  return Object.entries(loadYaml(readCaseFile(`${name}.yaml`))[0] as Record<string, Entry>);
}

export function crdOf(kind: string, openAPIV3Schema: object, subresources?: object): object {
  const singular = kind.toLowerCase();
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${singular}-cases.${GROUP}` },
    spec: {
      group: GROUP,
      scope: "Cluster",
      names: { kind, singular, plural: `${singular}-cases` },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, subresources }],
    },
  };
}

/** The schema of a resource that has only a spec. */
export function withSpec(properties: object, keywords?: object): object {
  return { type: "object", properties: { spec: { type: "object", properties, ...keywords } } };
}

export function manifestOf(kind: string, fields: unknown, name = "a"): JsonObject {
  return { apiVersion: `${GROUP}/v1`, kind, metadata: { name }, ...(fields as JsonObject) };
}

function withFields<Row>(rows: Refusals<Row> = [], own: string): [Row, string][] {
  const fieldAt = (below: string): string =>
    below === "." ? own : own && !below.startsWith("[") ? `${own}.${below}` : own + below;
  return Object.entries(Array.isArray(rows) ? { ".": rows } : rows).flatMap(([below, values]) =>
    values.map((row): [Row, string] => [row, fieldAt(below)]),
  );
}

/** `specField` is the field of `spec` that holds each value. Without it, a value is merged into the object. */
function casesOf(kind: string, name: string, entry: Entry, specField?: string): CrdCase[] {
  const place = (value: unknown): unknown => (specField ? { spec: { [specField]: value } } : value);
  const own = specField ? `spec.${specField}` : "";
  return (["accept", "reject"] as const).flatMap((verdict) => [
    ...withFields(entry[verdict], own).map(([value, field], index) => ({
      title: `${name}.${verdict}[${index}]`,
      manifest: manifestOf(kind, place(value)),
      verdict,
      field,
    })),
    ...withFields(entry[`${verdict}Updates`], own).map(([[stored, next], field], index) => {
      const objectName = `${name.toLowerCase()}-${verdict}-${index}`;
      return {
        title: `${name}.${verdict}Updates[${index}]`,
        manifest: manifestOf(kind, place(next), objectName),
        previous: manifestOf(kind, place(stored), objectName),
        verdict,
        field,
      };
    }),
  ]);
}

function suiteOf(name: string, { schema, subresources }: Entry, cases: (kind: string) => CrdCase[]): CrdSuite {
  const kind = name.replace(/^./, (letter) => letter.toUpperCase());
  const path = `/apis/${GROUP}/v1/${kind.toLowerCase()}-cases`;
  return { kind, crd: crdOf(kind, schema, subresources), path, cases: cases(kind) };
}

export function loadCrdSuites(): CrdSuite[] {
  const ofFields = FIELD_TABLES.map((table) => {
    const entries = readTable(table);
    const schema = withSpec(Object.fromEntries(entries.map(([name, entry]) => [name, entry.schema])));
    return suiteOf(table, { schema }, (kind) => entries.flatMap(([name, entry]) => casesOf(kind, name, entry, name)));
  });
  const ofResources = readTable("resources").map(([name, entry]) =>
    suiteOf(name, entry, (kind) => casesOf(kind, name, entry)),
  );
  return [...ofFields, ...ofResources];
}
