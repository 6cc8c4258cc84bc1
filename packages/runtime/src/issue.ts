export type PathSegment = string | number;

export type IssueCode =
  /** A value of the wrong JSON type, or one that cannot be decoded as its type. */
  | "type"
  | "required"
  | "invalid"
  /** A value outside a fixed list. */
  | "enum"
  | "range"
  /** Too many characters, bytes or entries. */
  | "too-long"
  | "duplicate"
  /** A field that may not be set here, or not beside another. */
  | "forbidden"
  /** A name that refers to nothing in the object. */
  | "not-found"
  | "unknown-field"
  | "unknown-kind"
  /** A kind, field or value that the chosen Kubernetes release lacks. */
  | "unavailable"
  | "deprecated"
  /** Refused, or warned of, by admission control: Pod Security, a policy, a LimitRange or a ResourceQuota. */
  | "denied"
  /** A server-side apply would change a field that another manager owns. */
  | "conflict"
  /** Something that could not be checked, such as a CEL rule that does not compile. */
  | "unchecked"
  /** Text that is not well-formed YAML or JSON. */
  | "syntax"
  /** Input past one of the stated limits. */
  | "limit"
  /** The options of the call are wrong, so nothing was checked. */
  | "options";

/** A value as an issue holds it. Text is cut after 80 characters, and a number that JSON cannot hold is given as text. */
export type Excerpt = string | number | boolean;

export interface Issue {
  /** `["spec", "ports", 0, "name"]` */
  path: PathSegment[];
  /** `"spec.ports[0].name"` */
  field: string;
  code: IssueCode;
  /** The value found and what is allowed. Never holds a Secret's value. */
  message: string;
  severity: "error" | "warning";
  /** `"controller"`: the API server stores the object, but it can never run. */
  source: "apiserver" | "controller";
  /** The name of the rule that is broken, such as `"dnsLabel"` or `"maximum"`, if it has one (upstream's `Origin`). */
  rule?: string;
  /** What that rule demands, such as `{ limit: 65535 }`. */
  params?: Record<string, Excerpt | Excerpt[]>;
  /** The value that is at fault (upstream's `BadValue`), unless it is a list, an object or a secret. */
  value?: Excerpt;
  /** Every value of the object's that the message repeats, `value` among them. */
  quoted?: Excerpt[];
}

export interface CheckOptions {
  /** Such as `"1.34"`. Default: the newest release shipped. */
  kubernetesVersion?: string | undefined;
  /** Default: `"error"`, as in kubectl. */
  unknownFields?: "error" | "warning" | "ignore" | undefined;
  /** `"schema"` checks types, required fields and enums, and no other rule. Default: `"full"`. */
  level?: "full" | "schema" | undefined;
  /** The stored object that this one would replace or, with `apply`, the manifest that was applied before. */
  previous?: unknown;
  /** Judges `kubectl apply`, on the server's side or the client's, in place of a create or a replace. */
  apply?: "server" | "client" | undefined;
  /** Who applies on the server's side, if `previous` has managedFields. Default: the manager that they suggest. */
  fieldManager?: string | undefined;
  /** The apply takes fields from other managers. Default: true for the managers of Flux and Argo CD. */
  forceConflicts?: boolean | undefined;
  /** The value is a patch: nothing is required, and only what a single field shows to be wrong is reported. */
  partial?: boolean | undefined;
  /** Judges a write to the object's `/status`: only `status` is validated. */
  subresource?: "status" | undefined;
  /** The gates that the cluster sets differently from its release's defaults, such as `{ HPAScaleToZero: true }`. */
  featureGates?: Readonly<Record<string, boolean>> | undefined;
}

/** Keys that would read as several segments are quoted: `metadata.labels["app.kubernetes.io/name"]`. */
export function formatField(path: readonly PathSegment[]): string {
  let field = "";
  for (const segment of path) {
    if (typeof segment === "string" && /^[\w$-]+$/.test(segment)) field += field ? `.${segment}` : segment;
    else field += `[${JSON.stringify(segment)}]`;
  }
  return field;
}

/** Whether the API server would not store the object. */
export function isRefusal({ severity, source }: Issue): boolean {
  return severity === "error" && source === "apiserver";
}

/** After such an issue, the fields of an object may hold anything, so nothing else may walk it. */
export function cannotBeDecoded({ code, severity }: Issue): boolean {
  return severity === "error" && ["type", "limit", "options", "unchecked"].includes(code);
}
