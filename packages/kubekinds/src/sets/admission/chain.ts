import type { Kind } from "@kubekinds/runtime";
import { type Fields, isObject, NEWEST_RELEASE, parseMinorVersion, parseRelease } from "@kubekinds/runtime/internal";
import type { WithDefaults } from "../../check/defaulter.js";
import type { SetCheck } from "../finding.js";
import { ensure } from "../identity-map.js";
import { type Member, readObject } from "../member.js";
import type { ObjectSet } from "../object-set.js";
import { admitByBuiltInPlugins, type BuiltInContext } from "./built-in.js";
import { POLICY } from "./governors.js";
import { fillDefaults } from "./limit-defaults.js";
import { type NamespaceRules, rulesOfNamespace } from "./namespace-rules.js";
import type { AdmissionRequest, Cluster, PolicyAdmission } from "./request.js";

/** What admission needs of the groups' packages, which a program has at once and the command line loads on demand. */
export interface AdmissionTools {
  withDefaults: WithDefaults;
  definitionOf(apiVersion: string, kind: string): Kind | undefined;
  /** Needed only if the set has a policy. */
  policies?: PolicyAdmission | undefined;
}

type Defaulter = (object: unknown, definition?: Kind) => Fields;

const storedForms = /*#__PURE__*/ new WeakMap<Member, Fields>();

function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** The server takes the namespace from the request's URL, and clears it where the kind has none. */
function storedForm(object: unknown, { namespace, definition }: Member, fill: Defaulter): Fields {
  const stored = fill(object, definition);
  const { namespace: _written, ...metadata } = isObject(stored.metadata) ? stored.metadata : ({} as Fields);
  return { ...stored, metadata: namespace ? { ...metadata, namespace } : metadata };
}

function clusterOf(set: ObjectSet, fill: Defaulter, tools: AdmissionTools): Cluster {
  const isStored = (member?: Member): boolean => member?.standing === "accepted" || member?.standing === "given";
  const lists = new Map<string, Member[]>();
  return {
    release: parseRelease(set.options.kubernetesVersion) ?? NEWEST_RELEASE,
    definitionOf: tools.definitionOf,
    find: (groupKind, namespace, name) => [set.find({ groupKind, namespace, name })].find(isStored),
    list: (groupKind, namespace) =>
      ensure(lists, `${groupKind} ${namespace}`, () => set.list(groupKind, namespace).filter(isStored)),
    stored: (member) => ensure(storedForms, member, () => storedForm(readObject(member), member, fill)),
  };
}

function requestFor(member: Member, definition: Kind, cluster: Cluster, context: BuiltInContext): AdmissionRequest {
  const fill = context.withDefaults;
  const oldObject = once(() => {
    const previous = member.source.readPrevious?.();
    return isObject(previous) ? storedForm(previous, member, fill) : undefined;
  });
  const object = once(() => {
    const stored = storedForm(readObject(member), member, fill);
    if (member.groupKind === "Pod" && !oldObject()) fillDefaults(stored, context.rulesOf(member.namespace).limitRanges);
    return stored;
  });
  return {
    member,
    definition,
    get object() {
      return object();
    },
    get oldObject() {
      return oldObject();
    },
    get namespaceObject() {
      const namespace = member.namespace ? cluster.find("Namespace", "", member.namespace) : undefined;
      return namespace && cluster.stored(namespace);
    },
  };
}

/** The admission plugins of a server that holds the set and its context. */
export function admissionChain(set: ObjectSet, tools: AdmissionTools): SetCheck {
  const { kubernetesVersion, featureGates } = set.options;
  const options = { kubernetesVersion, featureGates };
  const fill: Defaulter = (object, definition) =>
    tools.withDefaults(object, definition ? { ...options, kinds: [definition] } : options) as Fields;
  const cluster = clusterOf(set, fill, tools);
  const rules = new Map<string, NamespaceRules>();
  const context: BuiltInContext = {
    set,
    // A release after the newest may allow more, and the standard's table knows of that.
    release: Math.max(cluster.release, parseMinorVersion(kubernetesVersion) || 0),
    options,
    rulesOf: (namespace) => ensure(rules, namespace, () => rulesOfNamespace(namespace, set, cluster)),
    withDefaults: fill,
  };
  const policies = once(() => (cluster.list(POLICY, "").length > 0 ? tools.policies?.(cluster) : undefined));
  return (member) => {
    const findings = admitByBuiltInPlugins(member, context);
    // Policies never see what the server has refused, and their expressions count on that.
    if (member.standing !== "accepted" || !member.definition) return findings;
    return [...findings, ...(policies()?.(requestFor(member, member.definition, cluster, context)) ?? [])];
  };
}
