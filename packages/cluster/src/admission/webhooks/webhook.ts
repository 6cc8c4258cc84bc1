// The functions that a test gives for webhooks, and those of them that a request reaches.

import type { IAdmissionRequest, IAdmissionResponse } from "@kubekinds/admission-v1";
import type { IMutatingWebhook } from "@kubekinds/admissionregistration-v1";
import type { Input } from "@kubekinds/runtime";
import { show } from "@kubekinds/runtime/internal";
import type { TypeMeta } from "../../kinds/registry.js";
import { ensure } from "../../store/identity.js";
import type { Member } from "../../store/member.js";
import type { Listers } from "../listers.js";
import { type CompiledPolicy, compilePolicy } from "../policies/compile-policy.js";
import { resourceOf } from "../policies/matching.js";
import type { Phase } from "../request.js";

/** Only a webhook that has a configuration must send the request's `uid` back. */
export type WebhookResponse = Input<Omit<IAdmissionResponse, "uid"> & { uid?: string }>;

export type WebhookHandler = (request: IAdmissionRequest) => WebhookResponse | Promise<WebhookResponse>;

/**
 * With a `name`, it stands for the webhooks of that name in the stored configurations. With a `kind`, it needs no
 * configuration, and is called for each create and update of that kind.
 */
export type Webhook = ({ name: string; kind?: undefined } | { kind: TypeMeta; name?: undefined }) & {
  mutate?: WebhookHandler | undefined;
  validate?: WebhookHandler | undefined;
};

export interface Hook {
  /** Tells it from all others. */
  key: string;
  /** For messages. */
  title: string;
  /** Undefined for a function that was given for a kind. */
  name: string | undefined;
  spec: Partial<IMutatingWebhook>;
  conditions: CompiledPolicy;
  handler: WebhookHandler | undefined;
}

const CONFIGURATIONS: Record<Phase, string> = {
  mutate: "MutatingWebhookConfiguration.admissionregistration.k8s.io",
  validate: "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
};

/** @throws {TypeError} unless each has a name or a kind, and a function. */
export function checkWebhooks(webhooks: readonly Webhook[]): void {
  if (!Array.isArray(webhooks)) throw new TypeError(`webhooks is ${show(webhooks)}, but must be a list`);
  for (const [index, webhook] of webhooks.entries()) {
    const { name, kind, mutate, validate } = webhook ?? {};
    const handlers = [mutate, validate].filter((handler) => handler !== undefined);
    if (kind ? name !== undefined || !kind.apiVersion || !kind.kind : typeof name !== "string")
      throw new TypeError(`webhooks[${index}] must have either a name or a kind, such as Deployment`);
    if (handlers.length === 0 || handlers.some((handler) => typeof handler !== "function"))
      throw new TypeError(`webhooks[${index}] must have a function as mutate, as validate, or as both`);
  }
}

function configuredHooks(
  phase: Phase,
  members: readonly Member[],
  webhooks: readonly Webhook[],
  listers: Listers,
): Hook[] {
  return members
    .toSorted((left, right) => (left.name < right.name ? -1 : 1))
    .flatMap((member) =>
      (listers.stored<{ webhooks?: IMutatingWebhook[] }>(member).webhooks ?? []).map((spec) => ({
        key: `${member.name}/${spec.name}`,
        title: `the webhook ${spec.name}`,
        name: spec.name,
        spec,
        conditions: compilePolicy({ matchConditions: spec.matchConditions ?? [] }),
        handler: webhooks.findLast((webhook) => webhook.name === spec.name && webhook[phase])?.[phase],
      })),
    );
}

/** The rule is made for each request, since the kind's CRD may come and go. */
function hookFor(type: TypeMeta, handler: WebhookHandler, index: number, { kinds }: Listers): Hook[] {
  const definition = kinds.definitionOf({ apiVersion: type.apiVersion, kind: type.kind });
  if (!definition) return [];
  const { group, version, resource } = resourceOf(definition);
  const rules: IMutatingWebhook["rules"] = [
    { apiGroups: [group], apiVersions: [version], resources: [resource], operations: ["CREATE", "UPDATE"] },
  ];
  const title = `the webhook for ${type.kind}`;
  return [{ key: `#${index}`, title, name: undefined, spec: { rules }, conditions: compilePolicy({}), handler }];
}

/** Gives the hooks that may apply to a kind: the configured ones in the server's order, and then those for the kind. */
export function hooksOf(phase: Phase, webhooks: readonly Webhook[]): (kind: string, listers: Listers) => Hook[] {
  const configured = new WeakMap<readonly Member[], Hook[]>();
  return (kind, listers) => {
    const members = listers.list(CONFIGURATIONS[phase], "");
    const hooks = ensure(configured, members, () => configuredHooks(phase, members, webhooks, listers));
    const ofKind = webhooks.flatMap(({ kind: type, [phase]: handler }, index) =>
      handler && type?.kind === kind ? hookFor(type, handler, index, listers) : [],
    );
    return ofKind.length > 0 ? [...hooks, ...ofKind] : hooks;
  };
}
