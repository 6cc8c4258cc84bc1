// The statuses of the kinds by which the API server itself is extended and upgraded.
import type { IValidatingAdmissionPolicyStatus } from "@kubekinds/admissionregistration-v1";
import type { ICustomResourceDefinitionStatus } from "@kubekinds/apiextensions-v1";
import { dns1035Label, dnsSubdomain, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { IServerStorageVersion, IStorageVersionStatus } from "@kubekinds/apiserverinternal-v1alpha1";
import {
  allowOnly,
  eachIn,
  isDns1035Label,
  isDnsSubdomain,
  oldValue,
  type RuleContext,
  unique,
  valueAt,
  type Wire,
} from "@kubekinds/runtime/internal";
import { CONDITION_STATES, type Conditioned, verifyConditions } from "./conditions.js";

export function apiServiceStatus({ conditions }: Conditioned, context: RuleContext): void {
  eachIn(context, "conditions", conditions, ({ status }) =>
    allowOnly(status ?? "", context, CONDITION_STATES, "status"),
  );
}

export function definitionStatus({ acceptedNames }: Wire<ICustomResourceDefinitionStatus>, context: RuleContext): void {
  context.within("acceptedNames", acceptedNames ?? {}, (names) => {
    const { plural, singular, kind, listKind } = names;
    for (const [field, name] of Object.entries({
      plural,
      singular,
      kind: kind?.toLowerCase(),
      listKind: listKind?.toLowerCase(),
    }))
      if (name) dns1035Label(name, context, field);
    for (const field of ["shortNames", "categories"] as const)
      eachIn(context, field, names[field], (name) => dns1035Label(name, context));
    if (kind && kind === listKind) context.invalid("listKind", listKind, "differ from kind");
  });
}

export function policyStatus(status: Wire<IValidatingAdmissionPolicyStatus>, context: RuleContext): void {
  verifyConditions(status, context);
  context.within("typeChecking", status.typeChecking ?? {}, ({ expressionWarnings }) =>
    eachIn(context, "expressionWarnings", expressionWarnings, ({ fieldRef, warning }) => {
      if (!warning) context.required("warning");
      if (!fieldRef?.trim()) context.required("fieldRef");
    }),
  );
}

function apiVersion(text: string, context: RuleContext): void {
  const [version = "", group, more] = text.split("/").reverse();
  if (more !== undefined || !isDns1035Label(version) || (group !== undefined && !isDnsSubdomain(group)))
    context.invalid("", text, 'be an apiVersion, such as "apps/v1"');
}

function verifyServer(server: Wire<IServerStorageVersion>, context: RuleContext): void {
  const [encoding, decodable] = [server.encodingVersion ?? "", new Set(server.decodableVersions)];
  dnsSubdomain(server.apiServerID ?? "", context, "apiServerID");
  context.within("encodingVersion", encoding, apiVersion);
  eachIn(context, "decodableVersions", server.decodableVersions, apiVersion);
  if (!decodable.has(encoding)) context.error("invalid", "decodableVersions", "must have encodingVersion");
  eachIn(context, "servedVersions", server.servedVersions, (version) => {
    if (!decodable.has(version)) context.invalid("", version, "be one of decodableVersions");
  });
}

export function storageVersionStatus(status: Wire<IStorageVersionStatus>, context: RuleContext): void {
  unique(status.storageVersions, context, "apiServerID", "storageVersions");
  eachIn(context, "storageVersions", status.storageVersions, verifyServer);
  const [first, ...others] = new Set(status.storageVersions?.map(({ encodingVersion }) => encodingVersion ?? ""));
  if ((status.commonEncodingVersion ?? undefined) !== (others.length > 0 ? undefined : first))
    context.error(
      "invalid",
      "commonEncodingVersion",
      "must be the encodingVersion that all the servers have, or unset if there is none",
    );
  unique(status.conditions, context, "type", "conditions");
  eachIn(context, "conditions", status.conditions, (condition) => {
    for (const field of ["type", "status"] as const) qualifiedName(condition[field] ?? "", context, field);
    for (const field of ["reason", "message"] as const) if (!condition[field]) context.required(field);
  });
}

type Migration = Conditioned & { resourceVersion?: string | null };

const isTrue = ({ conditions }: Migration, wanted: string): boolean =>
  !!conditions?.some(({ type, status }) => type === wanted && status === "True");

export function migrationStatus(status: Migration, context: RuleContext): void {
  const old = (oldValue(context) ?? {}) as Migration;
  const { resourceVersion, conditions } = status;
  if (resourceVersion && !/^\+?\d+$/.test(resourceVersion))
    context.invalid("resourceVersion", resourceVersion, "be a whole number");
  if (old.resourceVersion && resourceVersion !== old.resourceVersion)
    context.rule("immutable").error("invalid", "resourceVersion", "cannot change once it is set");
  // In v1alpha1 a condition has its time under another name.
  const timed = conditions?.map((each) => ({
    lastTransitionTime: valueAt(each, ["lastUpdateTime"]) as string,
    ...each,
  }));
  verifyConditions({ conditions: timed ?? [] }, context);
  if (["Running", "Succeeded", "Failed"].filter((type) => isTrue(status, type)).length > 1)
    context.error("invalid", "conditions", "can say only one of Running, Succeeded and Failed");
  for (const type of ["Succeeded", "Failed"])
    if (isTrue(old, type) && !isTrue(status, type))
      context.error("invalid", "conditions", `must keep ${type} once it is true`);
}
