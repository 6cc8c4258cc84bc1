import type { KindInfo } from "@kubekinds/codegen/internal";
import { readData } from "../workspace.js";
import { type Fixup, typeIn } from "./fixups.js";

type ByApiVersion<T> = Record<string, Record<string, T>>;

function kindsFixup(apiVersion: string, name: string, kinds: Record<string, Partial<KindInfo>>): Fixup {
  return {
    name: `the kinds of ${apiVersion}`,
    reason: "OpenShift's OpenAPI file has no paths and no x-kubernetes-group-version-kind",
    apply(packages) {
      for (const [kind, facts] of Object.entries(kinds)) {
        typeIn(packages, name, kind).kind ??= { apiVersion, kind, ...facts };
        const list = packages.get(name)?.types[`${kind}List`];
        if (list) list.kind ??= { apiVersion, kind: `${kind}List`, listOf: kind };
      }
    },
  };
}

function optionalFieldFixup(name: string, typeName: string, field: string): Fixup {
  return {
    name: `${name}'s ${typeName}.${field} is optional`,
    reason: "the OpenAPI file requires every field that Go always writes",
    apply(packages) {
      const type = typeIn(packages, name, typeName);
      const required = type.required?.filter((other) => other !== field);
      type.required = required?.length ? required : undefined;
    },
  };
}

/** For those of the group-versions that the tables in tools/groups/data list. */
export function openshiftFixups(groupNames: ReadonlyMap<string, string>): Fixup[] {
  const kinds = readData<ByApiVersion<Partial<KindInfo>>>("openshift-kinds");
  const optional = readData<ByApiVersion<string[]>>("openshift-optional-fields");
  return [...groupNames].flatMap(([apiVersion, name]) => [
    ...(kinds[apiVersion] ? [kindsFixup(apiVersion, name, kinds[apiVersion])] : []),
    ...Object.entries(optional[apiVersion] ?? {}).flatMap(([typeName, fields]) =>
      fields.map((field) => optionalFieldFixup(name, typeName, field)),
    ),
  ]);
}
