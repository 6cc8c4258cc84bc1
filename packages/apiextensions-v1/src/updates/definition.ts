// ValidateCustomResourceDefinitionUpdate. A CRD is taken to be established, as it is a moment after its creation.
import type { RuleContext } from "@kubekinds/runtime/internal";
import { type Faults, isEqual, isLive, type Ratcheting, type Stored } from "@kubekinds/runtime/internal/updates";
import type { ICustomResourceDefinition } from "../../generated/types.js";
import { givenKeywords, junctorsOf, type SchemaNode, structureOf } from "../rules/schema-tree.js";
import { warnOfNarrowing } from "./narrowing.js";

type Definition = Stored<ICustomResourceDefinition>;

const APPROVAL = ["metadata", "annotations", "api-approved.kubernetes.io"];

/** apiextensions.k8s.io/v1beta1 took CRDs with these faults, and such a CRD may keep them. */
const LEGACY_FAULTS: Faults[] = [
  { code: "required", field: APPROVAL },
  { code: "invalid", field: APPROVAL },
  { field: "spec.preserveUnknownFields" },
  { code: "required", field: "spec.conversion.webhook.conversionReviewVersions" },
  { code: "required", field: "spec.versions.schema" },
  { code: "required", field: "spec.versions.schema.openAPIV3Schema" },
  { rule: "atomicSet" },
];

const CERTIFICATE = /-----BEGIN CERTIFICATE-----\s+MI[\w+/=\s]+-----END CERTIFICATE-----/;

/** The server records each version that has ever been the storage version. A manifest shows only the last. */
export function allocateCustomResourceDefinition(definition: Definition): void {
  const current = definition.spec?.versions?.flatMap(({ name, storage }) => (storage && name ? name : [])) ?? [];
  const names = new Set(definition.spec?.versions?.map(({ name }) => name));
  const recorded = definition.status?.storedVersions?.filter((name) => isLive(definition) || names.has(name));
  definition.status = { ...definition.status, storedVersions: recorded?.length ? recorded : current };
}

/** Defaults and extensions came with structural schemas (specHasDefaults, specHasKubernetesExtensions). */
function needsStructure(schema: SchemaNode): boolean {
  if (givenKeywords(schema).some((keyword) => /^(default$|x-kubernetes-(?!map-type))/.test(keyword))) return true;
  return [...structureOf(schema), ...junctorsOf(schema)].some(([, part]) => needsStructure(part));
}

function hasUnusableBundle({ spec }: Definition): boolean {
  const bundle = spec?.conversion?.webhook?.clientConfig?.caBundle;
  return !!bundle && !CERTIFICATE.test(atob(bundle));
}

function verifyVersions(
  { spec }: Definition,
  previous: Definition,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  const versions = new Map(spec?.versions?.map((version, index) => [version.name, { ...version, index }]));
  const stored = new Set(previous.status?.storedVersions);
  for (const name of stored) {
    if (versions.has(name)) continue;
    const advice = "Keep it with served: false until they are migrated and it is removed from status.storedVersions";
    context
      .rule("storedVersion")
      .error(
        "forbidden",
        "spec.versions",
        `no longer has ${context.show(name)}, in which objects are stored. ${advice}`,
      );
  }
  for (const old of previous.spec?.versions ?? []) {
    const now = versions.get(old.name);
    const path = now ? ["spec", "versions", now.index] : ["spec", "versions"];
    if (now && isEqual(now.schema, old.schema)) ratcheting.allowIfPresent({ rule: "celCost", within: path });
    if (!old.served || (!now && stored.has(old.name as string))) continue;
    if (!now?.served)
      context
        .rule("narrowing")
        .warn(
          "unavailable",
          path,
          `no longer serves ${context.show(old.name)}, so manifests in that version will be refused`,
        );
    else
      context.within([...path, "schema", "openAPIV3Schema"], now.schema?.openAPIV3Schema, (schema) =>
        warnOfNarrowing(schema, old.schema?.openAPIV3Schema, context),
      );
  }
}

export function checkCustomResourceDefinitionUpdate(
  next: Definition,
  previous: Definition,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  LEGACY_FAULTS.forEach(ratcheting.allowIfPresent);
  const schemas = next.spec?.versions?.flatMap(({ schema }) => schema?.openAPIV3Schema ?? []);
  if (!schemas?.some(needsStructure)) ratcheting.allowIfPresent({ rule: "structural" });
  verifyVersions(next, previous, context, ratcheting);
  // A create takes a placeholder, so that an injector can fill the bundle in later (allowInvalidCABundle).
  if (hasUnusableBundle(next) && !hasUnusableBundle(previous))
    context.error(
      "invalid",
      "spec.conversion.webhook.clientConfig.caBundle",
      "must hold a PEM certificate in an update. Leave it out if it is filled in later",
    );
}
