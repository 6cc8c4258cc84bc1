// A group is a name and the criteria that select its members. What the criteria may be depends on the name.
import {
  allowOnly,
  duplicate,
  type IpBytes,
  parseCidr,
  parseIp,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IGroupCriterion, INvGroupDefinition, IPeerSelector } from "../../generated/types.js";
import { objectName, re2Pattern } from "./formats.js";

type Criterion = Wire<IGroupCriterion>;

const OPERATORS = ["=", "!=", "contains", "prefix", "regex", "!regex"];
const HOST_NAME = /^(?:vh:)?(?:[a-z\d][\w-]*|\*\.[a-z\d][\w-]*(?=\.))(?:\.[a-z\d][\w-]*)*$/i;

function isOrdered(low: IpBytes | undefined, high: IpBytes | undefined): boolean {
  if (!low || !high) return false;
  if (low.length !== high.length) return true;
  const index = low.findIndex((byte, at) => byte !== high[at]);
  return index < 0 || (low[index] as number) < (high[index] as number);
}

function isAddress(text: string): boolean {
  const [low = "", high, more] = text.split("-", 3);
  const isNumeric = high === undefined ? parseIp(low) || parseCidr(low) : isOrdered(parseIp(low), parseIp(high));
  if (isNumeric && more === undefined) return true;
  return text.replace(/^vh:/, "").length < 256 && !/^[\d./-]+$/.test(text) && HOST_NAME.test(text);
}

function verifyCustomCriterion({ key, op, value }: Criterion, context: RuleContext): void {
  if (key == null || op == null || value == null) return;
  if (!/^[/a-z\d][/\w.:-]*$/i.test(key)) {
    context.invalid("key", key, 'be letters, digits, "/", ".", ":", "_" and "-", starting with a letter, digit or "/"');
  }
  allowOnly(op, context, key === "address" ? ["="] : OPERATORS, "op");
  if (key === "address") {
    if (!isAddress(value)) context.invalid("value", value, "be an IP address, a range, a CIDR or a host name");
  } else if (op === "=" || op === "!=") {
    if (/[?*]/.test(value) && /[$^]/.test(value)) {
      context.invalid("value", value, 'have no "^" or "$" beside a wildcard; a regular expression needs op regex');
    }
  } else if (value === "") context.required("value", "unless op is = or !=");
  else if (op === "regex" || op === "!regex") re2Pattern(value, context, "value");
}

function verifyCustomGroup(criteria: Criterion[], context: RuleContext): void {
  if (criteria.length === 0) context.required("criteria", "in a group that is neither built in nor learned (nv.…)");
  else if (criteria.some(({ key }) => key === "address") && criteria.some(({ key }) => key && key !== "address")) {
    context.error(
      "invalid",
      "criteria",
      "has both addresses and other keys; make one group for the addresses and one for the rest",
    );
  }
  const seen = new Set<string>();
  for (const [index, criterion] of criteria.entries()) {
    context.within(["criteria", index], criterion, verifyCustomCriterion);
    const text = `${criterion.key} ${criterion.op} ${criterion.value}`;
    if (seen.has(text)) duplicate(text, context, ["criteria", index]);
    seen.add(text);
  }
}

/** A learned group is named nv.SERVICE.NAMESPACE, or nv.ip.SERVICE.NAMESPACE for a Service's addresses. */
function verifyLearnedGroup(name: string, criteria: Criterion[], context: RuleContext): void {
  const isForAddresses = name.startsWith("nv.ip.");
  const words = name.split(".");
  const seen = new Set<string>();
  for (const [index, { key, op, value }] of criteria.entries()) {
    if (key == null || op == null || value == null) continue;
    const refuse = (field: string, found: string, expected: string): void =>
      context.invalid(["criteria", index, field], found, `${expected} in the learned group ${context.show(name)}`);
    const service = value.replace(/[^ -~]/g, "").replace(/[/?%& ]/g, ":");
    if (op !== "=") refuse("op", op, 'be "="');
    else if (isForAddresses && (key === "service" || !key)) refuse("key", key, "be domain or address");
    else if (!isForAddresses && key !== "service" && key !== "domain") refuse("key", key, "be service or domain");
    else if (seen.has(key)) duplicate(key, context, ["criteria", index, "key"]);
    else if (key === "service" && service !== name.slice(3)) refuse("value", value, 'be what follows "nv."');
    else if (key === "domain" && (words.length < 3 || value !== words.at(-1))) {
      refuse("value", value, "be the namespace that ends the name");
    }
    if (key === "service" || key === "domain") seen.add(key);
  }
}

export function verifyGroup({ name, criteria, name_referral }: Wire<IPeerSelector>, context: RuleContext): void {
  if (name == null || name === "containers" || name === "Workload:ingress") return;
  if (name === "fed.containers") {
    const [only, other] = criteria ?? [];
    if (other || only?.key !== "container" || only.op !== "=" || only.value !== "*")
      context.error("invalid", "criteria", "must be container = * alone in the built-in group fed.containers");
    return;
  }
  if (name === "external" || name === "nodes" || name === "fed.nodes") {
    if (criteria?.length) context.forbidden("criteria", `in the built-in group ${name}`);
    return;
  }
  if (/^(?:Host|Workload):/.test(name)) context.invalid("name", name, 'not start with "Host:" or "Workload:"');
  else objectName(name, context, "name");
  // The criteria then come from an NvGroupDefinition.
  if (name_referral) return;
  if (name.startsWith("nv.")) verifyLearnedGroup(name, criteria ?? [], context);
  else verifyCustomGroup(criteria ?? [], context);
}

export const checkGroupSelector: typeof verifyGroup = verifyGroup;

export function checkNvGroupDefinition({ metadata, spec }: Wire<INvGroupDefinition>, context: RuleContext): void {
  const name = spec?.selector?.name;
  if (!spec) context.required("spec");
  else if (name && metadata?.name && name !== metadata.name) {
    context.invalid("spec.selector.name", name, "be the same as metadata.name");
  }
}
