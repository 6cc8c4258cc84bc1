import { featureGate } from "@kubekinds/runtime/internal";
import { libraryOf, minorOf, type Selection } from "./library.js";
import type { ApiPackage, NamedType, Schema, Span } from "./schema.js";
import { mapSchemas, mapValues } from "./visit.js";

function covers({ since, until }: Span, release: number): boolean {
  return (!since || minorOf(since) <= release) && (!until || release <= minorOf(until));
}

function narrowed(schema: Schema, release: number): Schema {
  const { properties, enumSpans, constraint } = schema;
  const spans = new Map<unknown, Span>(Object.entries((schema.items ?? schema).enumSpans ?? {}));
  const isValue = (value: unknown): boolean => covers(spans.get(value) ?? {}, release);
  const isGated = !!constraint?.gate && release < (featureGate(constraint.gate)?.[1] ?? Infinity);
  return {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).filter(([, field]) => covers(field, release))),
    }),
    ...(enumSpans && { enum: schema.enum?.filter(isValue) }),
    ...(constraint && {
      constraint: {
        ...constraint,
        enum: Array.isArray(constraint.enum) ? constraint.enum.filter(isValue) : constraint.enum,
        level: isGated ? "decode" : constraint.level,
      },
    }),
  };
}

function packageAt(apiPackage: ApiPackage, release: number): ApiPackage {
  const { releases, types } = apiPackage;
  if (!releases) return apiPackage;
  const isServed = covers({ since: releases[0], until: releases.at(-1) }, release);
  const typeAt = ({ kind, ...type }: NamedType): NamedType => ({
    ...mapSchemas(type, (schema) => narrowed(schema, release)),
    kind: isServed && covers(type, release) ? kind : undefined,
  });
  return { ...apiPackage, types: mapValues(types, typeAt) };
}

/** The packages as one minor release has them. A kind that it does not serve stays only as a plain type. */
export function atRelease({ packages, library }: Selection, release: number): Selection {
  const narrowedLibrary = libraryOf([...library.values()].map((apiPackage) => packageAt(apiPackage, release)));
  return { packages: packages.flatMap(({ name }) => narrowedLibrary.get(name) ?? []), library: narrowedLibrary };
}
