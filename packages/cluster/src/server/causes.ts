// The reason and the field that the server gives for a fault, by which clients tell its causes apart. An issue names the
// narrowest field and the plainest code. Where the server names another for a whole family of faults, a table says so.

import type { Issue, IssueCode } from "@kubekinds/runtime";
import type { PathSegment } from "@kubekinds/runtime/internal";
import { partOf, type Strategy, type Structure } from "@kubekinds/runtime/internal/updates";

export type Fault = Pick<Issue, "path" | "code" | "message" | "rule">;

type Reason =
  "Invalid" | "TypeInvalid" | "Required" | "NotSupported" | "TooLong" | "Duplicate" | "Forbidden" | "NotFound";

const REASONS: Partial<Record<IssueCode, Reason>> = {
  type: "TypeInvalid",
  required: "Required",
  enum: "NotSupported",
  "too-long": "TooLong",
  duplicate: "Duplicate",
  forbidden: "Forbidden",
  "not-found": "NotFound",
};

/** The first pattern that matches a field holds. Its groups, joined, are the field that the server names. */
type Row = readonly [field: RegExp, reason?: Reason];

/** For a value that is refused, in any kind. */
const VALUES: readonly Row[] = [
  [/^((?:.*\.)?(?:labels|annotations|matchLabels|nodeSelector))\[.*/],
  [/^(metadata\.ownerReferences)\[\d+\]\.controller$/, "Invalid"],
  [/^(metadata\.ownerReferences)\[\d+\](.*)/, "Invalid"],
  [/^(metadata\.generateName)$/, "Invalid"],
  [/^(metadata\.finalizers)\[.*/],
  [/^(.*\.resources\.claims\[\d+\])\.name$/],
  [/^(.*\bdevices\.(?:config|constraints)\[\d+\]\.requests\[\d+\])$/, "Invalid"],
];

/** By kind, for a change that is refused. Any other is Invalid. */
const CHANGES: ReadonlyMap<string, readonly Row[]> = /*#__PURE__*/ new Map<string, Row[]>([
  ["ConfigMap", [[/^(data|binaryData|immutable)\b.*/, "Forbidden"]]],
  ["CSINode", [[/^(spec\.drivers)\[.*/]]],
  ["Job", [[/^(spec\.template)\b.*/]]],
  ["Node", [[/^(spec\.\w+).*/, "Forbidden"]]],
  [
    "PersistentVolumeClaim",
    [
      [/^(spec\.(?:volumeAttributesClassName|resources\.requests\.storage))$/, "Forbidden"],
      [/^(spec)\b.*/, "Forbidden"],
    ],
  ],
  [
    "Pod",
    [
      [/^(spec\.activeDeadlineSeconds|spec\.nodeSelector|spec\.affinity\.nodeAffinity).*/],
      [/^(spec\.(?:containers|initContainers))(?:\[\d+\])?$/, "Forbidden"],
      [/^(spec\.tolerations)\b.*|^(spec)\b.*/, "Forbidden"],
    ],
  ],
  ["PriorityClass", [[/^(value)$/, "Forbidden"]]],
  ["Secret", [[/^(data|immutable)\b.*/, "Forbidden"]]],
  ["StatefulSet", [[/^(spec)\b.*/, "Forbidden"]]],
  ["StorageClass", [[/^(parameters|provisioner|reclaimPolicy)\b.*/, "Forbidden"]]],
  ["VolumeAttachment", [[/^(spec)\b.*/]]],
  ["VolumeAttributesClass", [[/^(driverName|parameters)\b.*/, "Forbidden"]]],
]);

/** The server validates an internal form, in which these fields of a kind have other names. It misnames a few, too. */
const RENAMED: readonly (readonly [kind: RegExp, written: RegExp, named: string, onlyInChange?: true])[] = [
  [/^Secret$/, /^stringData/, "data"],
  [/^Service$/, /^spec\.clusterIP$/, "spec.clusterIPs[0]"],
  [/^Service$/, /^spec\.(clusterIPs|ipFamilies)$/, "spec.ipFamilyPolicy", true],
  [/./, /(?<=\bspec\.)serviceAccount$/, "serviceAccountName"],
  [/./, /(?<=\.downwardAPI)\.items\[\d+\]/, ""],
  [/^StorageVersion$/, /^status\.conditions/, "status"],
  [/^Node$/, /^spec\.taints/, "metadata.taints"],
  [/^ResourceClaimTemplate$/, /^spec\.spec(\.devices\.requests\[\d+\])(?:\.exactly)?(?=\.adminAccess)/, "spec$1"],
  [/^ResourceClaim$/, /\.exactly(?=\.adminAccess)/, ""],
];

/** As the server spells a field: `spec.ports[0].name`. The key of a Go map is in brackets, as in `data[a]`. */
export function fieldOf(path: readonly PathSegment[], root?: Structure): string {
  let structure = root;
  return path
    .map((segment, index) => {
      const isName =
        typeof segment === "string" && /^[\w$-]+$/.test(segment) && !(structure?.values && !structure.fields);
      structure = typeof segment === "number" ? structure?.items : structure && partOf(structure, segment);
      return isName ? `${index ? "." : ""}${segment}` : `[${segment}]`;
    })
    .join("");
}

export function causeOf(
  { path, code, message, rule }: Fault,
  kind: string,
  strategy?: Strategy,
): { reason: string; message: string; field?: string } {
  const isChange = rule === "immutable";
  const isBuiltIn = !strategy?.custom;
  // Outside its metadata, the fields of a custom resource are those of its schema.
  const isTyped = isBuiltIn || path[0] === "metadata";
  const written = fieldOf(path, isTyped ? strategy?.structure : undefined);
  const renames = isBuiltIn
    ? RENAMED.filter(([kinds, , , onlyInChange]) => kinds.test(kind) && (isChange || !onlyInChange))
    : [];
  const own = renames.reduce((field, [, pattern, named]) => field.replace(pattern, named), written);
  if (rule === "storedVersion") return { reason: "FieldValueInvalid", message, field: "status.storedVersions" };
  const rows = (isChange ? isBuiltIn && CHANGES.get(kind) : isTyped && VALUES) || [];
  const ofRule = rule === "newFinalizer" ? "Forbidden" : rule === "format" && !isTyped ? "TypeInvalid" : undefined;
  const [pattern, reason = ofRule ?? ((!isChange && REASONS[code]) || "Invalid")] =
    rows.find(([each]) => each.test(own)) ?? [];
  // A key that is required is named itself.
  const field = (reason !== "Required" && pattern?.exec(own)?.slice(1).join("")) || own;
  return { reason: `FieldValue${reason}`, message, ...(field && { field }) };
}
