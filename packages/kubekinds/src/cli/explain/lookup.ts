import type { ApiPackage, Library, NamedType, Schema, Span } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { didYouMean, nearest, ownValue } from "@kubekinds/runtime/internal";

export interface Named {
  owner: ApiPackage;
  name: string;
  type: NamedType;
}

/** A schema, and the package in which its `#Name` references are read. */
export interface Scoped {
  owner: ApiPackage;
  schema: Schema;
}

export interface Field extends Scoped {
  /** The names that lead to it from the root, without indexes. */
  path: string[];
  required: boolean;
  /** The releases that have it and everything above it. */
  releases: string[] | undefined;
}

export function within(releases: string[] | undefined, { since, until }: Span): string[] | undefined {
  const minor = (release: string): number => Number(release.split(".")[1]);
  return releases?.filter(
    (release) => minor(release) >= minor(since ?? release) && minor(release) <= minor(until ?? release),
  );
}

/** Lower comes first: a kind before a plain type, then by the newest release that has it, by stability and by version. */
function rank({ owner, type }: Named): number[] {
  const [, major = 0, stage = "", minor = 0] =
    /v(\d+)(alpha|beta)?(\d*)$/.exec(type.kind?.apiVersion ?? owner.name) ?? [];
  const newest = Number(within(owner.releases, type)?.at(-1)?.split(".")[1] ?? 0);
  return [
    type.kind ? 0 : 1,
    -newest,
    ["", "beta", "alpha"].indexOf(stage),
    owner.name === "core-v1" ? 0 : 1,
    -major,
    -minor,
  ];
}

function byRank(a: Named, b: Named): number {
  const other = rank(b);
  return (
    rank(a)
      .map((value, index) => value - (other[index] ?? 0))
      .find((difference) => difference !== 0) ?? 0
  );
}

export function versionOf({ owner, type }: Named): string {
  return type.kind?.apiVersion ?? owner.name;
}

export class Lookup {
  readonly types: Named[];
  readonly #packages: Library;

  constructor(packages: Library) {
    this.#packages = packages;
    this.types = [...packages.values()].flatMap((owner) =>
      Object.entries(owner.types).map(([name, type]) => ({ owner, name, type })),
    );
  }

  /** The kinds and types of this name or plural, in any case, the likeliest first. */
  find(wanted: string): Named[] {
    const lower = wanted.toLowerCase();
    const found = this.types.filter(({ name, type }) => name.toLowerCase() === lower || type.kind?.plural === lower);
    if (found.length > 0) return found.sort(byRank);
    const suggestion = nearest(
      wanted,
      this.types.map(({ name }) => name),
    );
    throw new UsageError(
      `there is no kind or type "${wanted}"${didYouMean(suggestion) || "; kubekinds explain lists the kinds"}`,
    );
  }

  /** What a `$ref` names. */
  target({ owner, schema }: Scoped): Named | undefined {
    const [home, name] = schema.$ref?.split("#") ?? [];
    const targetOwner = home ? this.#packages.get(home) : owner;
    const type = name === undefined ? undefined : ownValue(targetOwner?.types, name);
    return type && targetOwner && name ? { owner: targetOwner, name, type } : undefined;
  }

  /** Goes through references and lists, and if asked through maps, to the schema that says what is inside. */
  unwrap(scoped: Scoped, maps: boolean): Scoped {
    const target = this.target(scoped);
    if (target) return this.unwrap({ owner: target.owner, schema: target.type }, maps);
    const { items, properties, additionalProperties } = scoped.schema;
    const inner = items ?? (maps && !properties ? additionalProperties : undefined);
    return inner ? this.unwrap({ owner: scoped.owner, schema: inner }, maps) : scoped;
  }

  /** The fields directly inside one, through any list or map. */
  children(parent: Field): Field[] {
    const { owner, schema } = this.unwrap(parent, true);
    return Object.entries(schema.properties ?? {}).map(([name, property]) => ({
      owner,
      schema: property,
      path: [...parent.path, name],
      required: property.constraint?.required ?? schema.required?.includes(name) ?? false,
      releases: within(parent.releases, property),
    }));
  }

  resolve({ owner, name, type }: Named, segments: string[]): Field {
    let field: Field = { owner, schema: type, path: [name], required: false, releases: within(owner.releases, type) };
    for (const segment of segments) {
      const children = this.children(field);
      const child = children.find(({ path }) => path.at(-1) === segment);
      if (child) field = child;
      // In a map, any other name is a key.
      else if (!this.unwrap(field, false).schema.additionalProperties) {
        const suggestion = nearest(
          segment,
          children.map(({ path }) => path.at(-1) ?? ""),
        );
        throw new UsageError(`${field.path.join(".")} has no field "${segment}"${didYouMean(suggestion)}`);
      }
    }
    return field;
  }
}
