import { describeReleases, parseRelease } from "@kubekinds/runtime/internal";
import { InputError } from "../../input-error.js";
import { type Library, libraryOf, minorOf } from "../../model/library.js";
import type { ApiPackage, NamedType, Schema, Span } from "../../model/schema.js";
import { mapSchemas, mapValues } from "../../model/visit.js";
import { literal } from "../literal.js";

export interface ReleaseOptions {
  /** Keeps only the kinds, fields and values of this release. Without it, those of every shipped release are kept. */
  kubernetesVersion?: string;
}

function covers({ since, until }: Span, release: number): boolean {
  return (!since || minorOf(since) <= release) && (!until || release <= minorOf(until));
}

function narrowed(schema: Schema, release: number): Schema {
  const { properties, enumSpans, constraint } = schema;
  const spans = new Map<unknown, Span>(Object.entries((schema.items ?? schema).enumSpans ?? {}));
  const isValue = (value: unknown): boolean => covers(spans.get(value) ?? {}, release);
  const isGated = !covers({ since: constraint?.gatedBefore }, release);
  return {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).filter(([, field]) => covers(field, release))),
    }),
    ...(enumSpans && { enum: schema.enum?.filter(isValue) }),
    ...(constraint && {
      constraint: {
        ...constraint,
        enum: constraint.enum?.filter(isValue),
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

/** The packages as one release has them. A kind that it does not serve stays only as a plain type. */
export function atRelease(
  packages: readonly ApiPackage[],
  library: Library,
  { kubernetesVersion }: ReleaseOptions,
): { packages: ApiPackage[]; library: Library } {
  const release = parseRelease(kubernetesVersion);
  if (kubernetesVersion !== undefined && !release) {
    throw new InputError(`the version ${literal(kubernetesVersion)} names none of ${describeReleases()}`);
  }
  const at = (apiPackage: ApiPackage): ApiPackage => (release ? packageAt(apiPackage, release) : apiPackage);
  const chosen = packages.map(at);
  const others = [...library.values()].filter(({ name }) => !packages.some((given) => given.name === name));
  return { packages: chosen, library: libraryOf([...others.map(at), ...chosen]) };
}
