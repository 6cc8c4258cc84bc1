// The kinds that decide who may do what: roles, certificates, admission and flow control.
import type { Fields } from "@kubekinds/runtime/internal";
import {
  Age,
  all,
  type Cell,
  type Columns,
  condition,
  count,
  duration,
  field,
  first,
  holds,
  integer,
  Name,
  NONE,
  selector,
  UNSET,
  wide,
} from "./cells.js";

function subjects(kind: string): Cell<string> {
  return (binding) =>
    all<Fields>(binding, "subjects.*")
      .filter((subject) => subject.kind === kind)
      .map(({ namespace = "", name }) => (kind === "ServiceAccount" ? `${namespace}/${name}` : name))
      .join(", ");
}

const ROLE_BINDING: Columns = {
  Name,
  Role: (binding) => `${first(binding, "roleRef.kind")}/${first(binding, "roleRef.name")}`,
  Age,
  Users: wide(subjects("User")),
  Groups: wide(subjects("Group")),
  ServiceAccounts: wide(subjects("ServiceAccount")),
};

function signingState(request: Fields): string {
  const decision = ["Denied", "Approved"].find((type) => condition(request, type)) ?? "Pending";
  const outcomes = [condition(request, "Failed") && "Failed", first(request, "status.certificate") && "Issued"];
  return [decision, ...outcomes].filter(Boolean).join(",");
}

function requestedDuration(request: Fields): string {
  const seconds = first<number>(request, "spec.expirationSeconds");
  return seconds === undefined ? NONE : duration(seconds * 1000);
}

function paramKind(policy: Fields): string {
  const type = first<Fields>(policy, "spec.paramKind");
  return type ? `${type.apiVersion}/${type.kind}` : UNSET;
}

/** For a selector, the server prints Go's own dump of the struct. */
function paramRef(binding: Fields, now: number): string {
  const { name, namespace = "*", selector: bySelector } = first<Fields>(binding, "spec.paramRef") ?? {};
  if (name) return `${namespace}/${name}`;
  return bySelector ? selector("spec.paramRef.selector")(binding, now) : UNSET;
}

const WEBHOOKS: Columns = { Name, Webhooks: integer(count("webhooks")), Age };
const POLICY_BINDING: Columns = { Name, PolicyName: field("spec.policyName"), ParamRef: paramRef, Age };
const queuing = (name: string): Cell => field(`spec.limited.limitResponse.queuing.${name}`, NONE);

export const ACCESS: Record<string, Columns> = {
  serviceaccounts: { Name, Secrets: count("secrets"), Age },
  "rolebindings.rbac.authorization.k8s.io": ROLE_BINDING,
  "clusterrolebindings.rbac.authorization.k8s.io": ROLE_BINDING,
  "certificatesigningrequests.certificates.k8s.io": {
    Name,
    Age,
    SignerName: field("spec.signerName", NONE),
    Requestor: field("spec.username"),
    RequestedDuration: requestedDuration,
    Condition: signingState,
  },
  "clustertrustbundles.certificates.k8s.io": { Name, SignerName: field("spec.signerName", NONE) },
  "podcertificaterequests.certificates.k8s.io": {
    Name,
    PodName: field("spec.podName"),
    ServiceAccountName: field("spec.serviceAccountName"),
    NodeName: field("spec.nodeName"),
    SignerName: field("spec.signerName"),
    State: (request) => ["Issued", "Denied", "Failed"].find((type) => holds(request, type)) ?? "Pending",
  },
  "mutatingwebhookconfigurations.admissionregistration.k8s.io": WEBHOOKS,
  "validatingwebhookconfigurations.admissionregistration.k8s.io": WEBHOOKS,
  "mutatingadmissionpolicies.admissionregistration.k8s.io": {
    Name,
    Mutations: integer(count("spec.mutations")),
    ParamKind: paramKind,
    Age,
  },
  "validatingadmissionpolicies.admissionregistration.k8s.io": {
    Name,
    Validations: integer(count("spec.validations")),
    ParamKind: paramKind,
    Age,
  },
  "mutatingadmissionpolicybindings.admissionregistration.k8s.io": POLICY_BINDING,
  "validatingadmissionpolicybindings.admissionregistration.k8s.io": POLICY_BINDING,
  "flowschemas.flowcontrol.apiserver.k8s.io": {
    Name,
    PriorityLevel: field("spec.priorityLevelConfiguration.name"),
    MatchingPrecedence: field("spec.matchingPrecedence", 0),
    DistinguisherMethod: field("spec.distinguisherMethod.type", NONE),
    Age,
    MissingPL: (schema) => condition(schema, "Dangling")?.status ?? "?",
  },
  "prioritylevelconfigurations.flowcontrol.apiserver.k8s.io": {
    Name,
    Type: field("spec.type"),
    NominalConcurrencyShares: field("spec.limited.nominalConcurrencyShares", NONE),
    Queues: queuing("queues"),
    HandSize: queuing("handSize"),
    QueueLengthLimit: queuing("queueLengthLimit"),
    Age,
  },
};
