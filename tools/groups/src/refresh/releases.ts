// A snapshot is the union of the releases. These two functions add the next release to one, and take releases off again.
import {
  type ApiPackage,
  mapSchemas,
  mapValues,
  minorOf,
  type NamedType,
  type Schema,
  type Span,
  sortedByKey,
  withoutUndefined,
} from "@kubekinds/codegen/internal";

interface Step {
  release: string;
  previous: string;
}

function mergeMembers<T extends Span>(
  old: Readonly<Record<string, T>>,
  next: Readonly<Record<string, T>>,
  { release, previous }: Step,
  merge: (old: T, next: T) => T,
): Record<string, T> {
  const members = Object.keys({ ...old, ...next }).map((name): [string, T] => {
    const [before, now] = [old, next].map((record) => (Object.hasOwn(record, name) ? record[name] : undefined));
    if (before && now) return [name, withoutUndefined({ ...merge(before, now), since: before.since })];
    return [name, before ? { ...before, until: before.until ?? previous } : { ...(now as T), since: release }];
  });
  return sortedByKey(Object.fromEntries(members));
}

function limitedSpans(spans: Record<string, Span>): Record<string, Span> | undefined {
  const limited = Object.entries(spans).filter(([, span]) => span.since ?? span.until);
  return limited.length > 0 ? Object.fromEntries(limited) : undefined;
}

function mergeEnum(old: Schema, next: Schema, step: Step): Pick<Schema, "enum" | "enumSpans"> {
  // A file with no enum says nothing of the values, and an enum that is new was only undocumented before.
  if (!old.enum || !next.enum) return { enum: old.enum ?? next.enum, enumSpans: old.enumSpans };
  const spansOf = ({ enum: values = [], enumSpans }: Schema): Record<string, Span> =>
    Object.fromEntries(values.map((value) => [value, enumSpans?.[value as string] ?? {}]));
  const spans = mergeMembers(spansOf(old), spansOf(next), step, (): Span => ({}));
  return { enum: Object.keys(spans), enumSpans: limitedSpans(spans) };
}

function mergeSchema<T extends NamedType>(old: T, next: T, step: Step): T {
  // Only what every release requires is required, so a program that compiles keeps compiling.
  const required = old.required?.filter((name) => next.required?.includes(name));
  const mergePart = (a?: Schema, b?: Schema): Schema | undefined => (a && b ? mergeSchema(a, b, step) : b);
  return withoutUndefined({
    ...next,
    ...mergeEnum(old, next, step),
    required: required?.length ? required : undefined,
    properties:
      next.properties && mergeMembers(old.properties ?? {}, next.properties, step, (a, b) => mergeSchema(a, b, step)),
    items: mergePart(old.items, next.items),
    additionalProperties: mergePart(old.additionalProperties, next.additionalProperties),
  });
}

export function withRelease(old: ApiPackage | undefined, next: ApiPackage, release: string): ApiPackage {
  const previous = old?.releases?.at(-1);
  const types =
    old && previous
      ? mergeMembers(old.types, next.types, { release, previous }, (a, b) => mergeSchema(a, b, { release, previous }))
      : next.types;
  return {
    name: next.name,
    decoding: next.decoding,
    releases: [...(old?.releases ?? []), release],
    origins: [...(old?.origins ?? []), ...next.origins],
    types,
  };
}

/** The snapshot as it was before a release. Undefined if the package did not exist then. */
export function beforeRelease(apiPackage: ApiPackage, release: string): ApiPackage | undefined {
  const isEarlier = (other?: string): boolean => !other || minorOf(other) < minorOf(release);
  const releases = apiPackage.releases?.filter(isEarlier) ?? [];
  if (releases.length === 0) return undefined;
  const keep = <T extends Span>(members: Readonly<Record<string, T>>): Record<string, T> =>
    mapValues(Object.fromEntries(Object.entries(members).filter(([, { since }]) => isEarlier(since))), (member) =>
      isEarlier(member.until) && member.until !== releases.at(-1)
        ? member
        : withoutUndefined({ ...member, until: undefined }),
    );
  const rollBack = (schema: Schema): Schema =>
    withoutUndefined({
      ...schema,
      properties: schema.properties && keep(schema.properties),
      enum: schema.enum?.filter((value) => isEarlier(schema.enumSpans?.[value as string]?.since)),
      enumSpans: limitedSpans(keep(schema.enumSpans ?? {})),
    });
  const types = mapValues(keep(apiPackage.types), (type) => mapSchemas(type, rollBack));
  return { ...apiPackage, releases, origins: apiPackage.origins.slice(0, releases.length), types };
}
