import { CustomResourceDefinition, type ICustomResourceDefinitionVersion } from "@kubekinds/apiextensions-v1";
import { scriptsOf } from "@kubekinds/cluster/internal/crd-compiler";
import { runScript } from "@kubekinds/cluster/internal/kind-script";
import { withoutUndefined } from "@kubekinds/codegen/internal/compile";
import { toPlain } from "@kubekinds/runtime/internal";
import type * as z from "zod";
import { refuseDifferences } from "./crd/conversion.js";
import { refuseAsServer } from "./crd/server-faults.js";
import { crdVersion, resourceSchema } from "./crd/version.js";
import type { DefinedKind, KindDefinition, OtherVersion } from "./definition.js";
import { DefinitionError, Place } from "./faults.js";
import { checkDefinition } from "./options.js";
import { Converter } from "./zod/converter.js";

function pluralOf(singular: string): string {
  return singular
    .replace(/(?<=[^aeiou])y$/, "ie")
    .replace(/(?:[sxz]|[cs]h)$/, "$&e")
    .concat("s");
}

function crdOf(definition: KindDefinition, versions: ICustomResourceDefinitionVersion[]): CustomResourceDefinition {
  const { apiVersion, kind, shortNames, categories, scope = "Namespaced", conversion, metadata } = definition;
  const [group] = apiVersion.split("/");
  const singular = kind.toLowerCase();
  const { plural = pluralOf(singular) } = definition;
  const names = { kind, listKind: `${kind}List`, plural, singular, shortNames, categories };
  const data = {
    metadata: { ...metadata, name: `${plural}.${group}` },
    spec: { group, names, scope, conversion, versions },
  };
  return new CustomResourceDefinition(toPlain(data) as CustomResourceDefinition);
}

function define(definition: KindDefinition): object {
  const root = new Place();
  const stopIfFaulty = (): void => {
    if (root.faults.length > 0) throw new DefinitionError(root.faults, String(definition?.kind ?? "The kind"));
  };
  checkDefinition(definition, root);
  stopIfFaulty();

  const converter = new Converter();
  const read = (name: string, version: OtherVersion, place: Place) => {
    const schema = resourceSchema(version, converter, place);
    return { name, version, place, schema };
  };
  const storage = read(definition.apiVersion.split("/")[1] as string, definition, root);
  // The others would repeat its faults.
  stopIfFaulty();
  const others = Object.entries(definition.versions ?? {}).map(([name, version]) =>
    read(name, { ...definition, deprecated: undefined, ...version }, root.at("versions").at(name)),
  );
  stopIfFaulty();

  if (definition.conversion?.strategy !== "Webhook")
    for (const { schema, place, version } of others)
      if (version.served !== false) refuseDifferences(schema, storage.schema, place, storage.name);
  const versions = [storage, ...others].map(({ name, version, schema, place }) => {
    const { schema: crdSchema, ...rest } = crdVersion(name, version, schema, place);
    return { ...rest, storage: place === root, schema: crdSchema };
  });
  const crd = crdOf(definition, versions);
  refuseAsServer(crd, definition.kubernetesVersion, [root, ...others.map(({ place }) => place)]);
  stopIfFaulty();

  const classes = scriptsOf([crd], { lists: false }).flatMap(runScript);
  converter.refuseChangingDefaults();
  stopIfFaulty();
  const classOf = (name: string): object | undefined =>
    classes.find(({ apiVersion }) => apiVersion.endsWith(`/${name}`));
  const byName = withoutUndefined(Object.fromEntries(others.map(({ name }) => [name, classOf(name)])));
  return Object.assign(classOf(storage.name) as object, { crd, versions: byName });
}

/**
 * A kind from Zod schemas: a class like a generated one, whose `crd` is its CustomResourceDefinition. Rejects with a
 * `DefinitionError` that lists whatever a CRD cannot say, or the API server would refuse.
 */
export async function defineKind<
  const ApiVersion extends `${string}/${string}`,
  const Kind extends string,
  Spec extends z.core.$ZodType = never,
  Status extends z.core.$ZodType = never,
  const Scope extends "Namespaced" | "Cluster" = "Namespaced",
  const Versions extends Record<string, OtherVersion> = Record<never, never>,
>(
  definition: Omit<KindDefinition, "apiVersion" | "kind" | "spec" | "status" | "scope" | "versions"> & {
    apiVersion: ApiVersion;
    kind: Kind;
    spec?: Spec;
    status?: Status;
    scope?: Scope;
    versions?: Versions;
  },
): Promise<DefinedKind<ApiVersion, Kind, Spec, Status, Scope, Versions>> {
  return define(definition) as DefinedKind<ApiVersion, Kind, Spec, Status, Scope, Versions>;
}
