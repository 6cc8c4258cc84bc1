// The ConfigMaps and Secrets that `substituteFrom` and `valuesFrom` name.
import { mapAt, textAt, textsAt } from "@kubekinds/cluster/internal";
import { exactJson, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { type Declaration, type KnownObject, NotBuilt, type OutputIssue, type RenderOptions } from "../deployer.js";
import { withoutHash } from "../kustomize/name-hash.js";
import { namespaceOf, unknownsAt } from "./fields.js";

export interface Entry {
  /** Undefined if none of it is known. */
  text: string | undefined;
  /** The stand-ins in it. */
  words: string[];
  originOf(atKey?: boolean): Origin | undefined;
}

export interface Holder {
  /** As in "ConfigMap settings". */
  title: string;
  isSecret: boolean;
  entries: Map<string, Entry>;
  /** `open`: it may have other keys, as one that is not here may. `absent`: it is optional, and nothing here makes it. */
  state: "whole" | "open" | "absent";
  issues: OutputIssue[];
}

/** The group and kind of what makes a Secret, and the field that names it. With none, it has its maker's name. */
const MAKERS: string[] = [
  "external-secrets.io ExternalSecret spec.target.name",
  "external-secrets.io ClusterExternalSecret spec.externalSecretSpec.target.name",
  "bitnami.com SealedSecret spec.template.metadata.name",
  "onepassword.com OnePasswordItem metadata.name",
  "isindir.github.com SopsSecret spec.secretTemplates.*.name",
  "secrets.hashicorp.com VaultStaticSecret spec.destination.name",
  "secrets.hashicorp.com VaultDynamicSecret spec.destination.name",
  "cert-manager.io Certificate spec.secretName",
];

/** In the annotations of the operators that copy an object to other namespaces. */
const COPIERS = /reflector|replicator|kubed/;

const isCopied = ({ object }: KnownObject): boolean =>
  Object.keys(mapAt(object, "metadata", "annotations")).some((key) => COPIERS.test(key));

/** Whether an operator puts it into the declaration's namespace. */
function isMade(declaration: Declaration, kind: string, name: string): boolean {
  const { objects } = declaration;
  const namespace = namespaceOf(declaration);
  const makes = (line: string): boolean => {
    const [group = "", maker = "", field = ""] = line.split(" ");
    return objects.ofKind(group, maker).some((known) => {
      const [named, own] = [field, "metadata.name"].map((each) => textsAt(known.object, each));
      // An operator's copies are asked for by annotations somewhere in the template of the Secret.
      const reaches = (namespaceOf(known) ?? namespace) === namespace || COPIERS.test(exactJson(known.object));
      return (named?.length ? named : own)?.some(({ value }) => value === name) && (reaches || /^Cluster/.test(maker));
    });
  };
  return (
    objects.ofKind("", kind).some((other) => textAt(other.object, "metadata", "name") === name && isCopied(other)) ||
    (kind === "Secret" && MAKERS.some(makes))
  );
}

/** Why a holder that is here all the same is not the one that Flux asks for. */
function nearMiss(declaration: Declaration, kind: string, name: string): string | undefined {
  for (const other of declaration.objects.ofKind("", kind)) {
    const found = textAt(other.object, "metadata", "name");
    if (found === name) return `one is in the namespace ${namespaceOf(other)}, where Flux does not look`;
    if (found && withoutHash(found) === name)
      return `kustomize makes ${found}, and changes this reference only if a nameReference tells it to`;
  }
}

function missing(declaration: Declaration, at: Path, holder: Holder, options: RenderOptions): Holder {
  const reference = valueAt(declaration.object, at);
  const [kind = "", name = "", namespace] = [
    textAt(reference, "kind"),
    textAt(reference, "name"),
    namespaceOf(declaration),
  ];
  if (unknownsAt(declaration, ...at).length > 0 || isMade(declaration, kind, name)) return holder;
  if (valueAt(reference, ["optional"]) === true) return { ...holder, state: "absent" };
  // Many are made by hand, so one that is simply missing is only a likely fault.
  const reason = nearMiss(declaration, kind, name) ?? (options.references && "Flux fails without it");
  const message = `${holder.title} is not among the objects${namespace ? ` of ${namespace}` : ""}: ${reason}`;
  const origin = declaration.originOf([...at, "name"]);
  return reason ? { ...holder, issues: [{ code: "not-found", severity: "warning", message, origin }] } : holder;
}

/** `at` is the reference. Flux looks only in the namespace of the object that has it. */
export function holderAt(declaration: Declaration, at: Path, options: RenderOptions): Holder {
  const [kind = "", name = ""] = ["kind", "name"].map((key) => textAt(valueAt(declaration.object, at), key));
  if ((kind !== "ConfigMap" && kind !== "Secret") || !name)
    throw new NotBuilt("invalid", "this must have a name, and the kind ConfigMap or Secret", declaration.originOf(at));
  const holder: Holder = {
    title: `${kind} ${name}`,
    isSecret: kind === "Secret",
    entries: new Map(),
    state: "open",
    issues: [],
  };
  const known = declaration.objects.find({ group: "", kind, name, namespace: namespaceOf(declaration) });
  if (!known) return missing(declaration, at, holder, options);
  // It may be an empty one that an operator fills from another.
  let isOpen = isCopied(known) && !valueAt(known.object, ["data"]) && !valueAt(known.object, ["stringData"]);
  for (const field of holder.isSecret ? ["data", "stringData"] : ["data"]) {
    const unknowns = new Map(unknownsAt(known, field).map((unknown) => [unknown.path[1], unknown]));
    isOpen ||= unknowns.has(undefined);
    for (const [key, value] of Object.entries(mapAt(known.object, field))) {
      const unknown = unknowns.get(key);
      const words = [...(unknown?.words ?? [])];
      if (unknown && (key.includes("${") || words.some((word) => key.includes(word)))) {
        isOpen = true;
        continue;
      }
      const isEncoded = holder.isSecret && field === "data";
      const text = String(isEncoded ? Buffer.from(String(value ?? ""), "base64") : (value ?? ""));
      // A generator may have taken in a file that SOPS encrypted, which Flux decrypts first.
      const isHidden = text.includes("ENC[AES256_GCM,") || (unknown && (isEncoded || words.length === 0));
      const originOf = (atKey?: boolean): Origin | undefined => known.originOf([field, key], atKey);
      holder.entries.set(key, { text: isHidden ? undefined : text, words, originOf });
    }
  }
  return { ...holder, state: isOpen ? "open" : "whole" };
}
