import { dnsLabel, dnsSubdomain } from "@kubekinds/apimachinery/internal";
import {
  allowOnly,
  asController,
  isObject,
  isUuid,
  type Path,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IBrokerTemplateInstanceSpec, ITemplate, ITemplateInstanceSpec } from "../../generated/types.js";

export function parameterName(name: string, context: RuleContext, path: Path = ""): void {
  if (!/^\w+$/.test(name)) context.invalid(path, name, 'be letters, digits and "_"');
}

/** The server stores a Template that breaks these, and then refuses to process it. */
function verifyProcessing({ objects, parameters }: Wire<ITemplate>, context: RuleContext): void {
  for (const [index, { generate, value }] of parameters?.entries() ?? [])
    if (generate && !value) allowOnly(generate, context, ["expression"], ["parameters", index, "generate"]);
  for (const [index, object] of objects?.entries() ?? []) {
    if (!isObject(object)) context.invalid(["objects", index], object, "be an object", "type");
    else if (!object.kind) context.required(["objects", index, "kind"]);
  }
}

export function checkTemplate(template: Wire<ITemplate>, context: RuleContext): void {
  asController(template, context, verifyProcessing);
}

export { localSecret as namedSecret } from "@kubekinds/core-v1/internal";

export function checkTemplateInstanceSpec({ template }: Wire<ITemplateInstanceSpec>, context: RuleContext): void {
  if (!template) return void context.required("template");
  context.within("template", template, ({ metadata, parameters }) => {
    if (metadata?.name) dnsSubdomain(metadata.name, context, "metadata.name");
    for (const [index, { name }] of parameters?.entries() ?? [])
      parameterName(name ?? "", context, ["parameters", index, "name"]);
    checkTemplate(template, context);
  });
}

export function bindingId(id: string, context: RuleContext): void {
  if (!isUuid(id)) context.invalid("", id, "be a UUID");
}

export function checkBrokerTemplateInstanceSpec(spec: Wire<IBrokerTemplateInstanceSpec>, context: RuleContext): void {
  for (const [field, kind] of [
    ["secret", "Secret"],
    ["templateInstance", "TemplateInstance"],
  ] as const) {
    const reference = spec[field];
    if (!reference) continue;
    allowOnly(reference.kind ?? "", context, [kind], [field, "kind"]);
    dnsSubdomain(reference.name ?? "", context, [field, "name"]);
    dnsLabel(reference.namespace ?? "", context, [field, "namespace"]);
  }
}
