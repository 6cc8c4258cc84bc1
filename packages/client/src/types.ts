import type { DeepPartial, Kind, Stored } from "@kubekinds/runtime";

/** The class of a kind that has a collection, as a List or a Scale does not. */
export interface ServedKind extends Kind {
  readonly plural: string;
  readonly prototype: TypeMeta;
}

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** An object that a class has made. A copy such as `{ ...site }` has lost its class, and with it its plural. */
type OfClass<Value> = "~constructed" extends keyof Value ? unknown : { "~constructed": "pass this to its class first" };

/** The class's `Partial`. */
type PartOf<Class extends ServedKind> = DeepPartial<Class["prototype"] extends { toJSON(): infer Data } ? Data : never>;

/** An object that a dry run only pretends to create has no resourceVersion. */
type Written<Value, DryRun> = true extends DryRun
  ? Omit<Value, "metadata"> & { metadata: Omit<Value["metadata" & keyof Value], "resourceVersion"> }
  : Value;

/** The part of client-node's KubeConfig that the client calls. */
export interface KubeConfig {
  getCurrentCluster(): { server: string; proxyUrl?: string | undefined } | null;
  getCurrentContext(): string;
  getContextObject(name: string): { namespace?: string | undefined } | null;
  applyToHTTPSOptions(options: object): Promise<void>;
}

export interface ClientOptions {
  /** For an object or a key that names none. Default: that of the KubeConfig's context, or else `default`. */
  namespace?: string | undefined;
  /** Gets the server's warnings, and each failure that a watch will retry. Default: `console.warn`, once for each text. */
  onWarning?: ((message: string) => void) | undefined;
}

/** An object's `metadata` is one. A kind that has no namespaces ignores `namespace`. */
export interface ObjectKey {
  name: string;
  namespace?: string | undefined;
}

export interface Abortable {
  signal?: AbortSignal | undefined;
}

export interface GetOptions extends ObjectKey, Abortable {}

export interface ListOptions extends Abortable {
  /** Default: every namespace. */
  namespace?: string | undefined;
  /** Such as `"app=web,tier!=db"`. */
  labelSelector?: string | undefined;
  /** Such as `"spec.nodeName=node-1"`. */
  fieldSelector?: string | undefined;
}

export interface WatchOptions extends ListOptions {
  /** This often, every object comes again as `MODIFIED`, so that a controller can retry and mend. Default: never. */
  resyncSeconds?: number | undefined;
}

export interface WriteOptions extends Abortable {
  /** Who owns the fields that are written. Default: `kubekinds`. */
  fieldManager?: string | undefined;
  /** The server answers as it would, and stores nothing. */
  dryRun?: boolean | undefined;
  /** What becomes of an unknown field. Default: `Strict`, which refuses it, as kubectl does. */
  fieldValidation?: "Strict" | "Warn" | "Ignore" | undefined;
}

export interface ReplaceOptions extends WriteOptions {
  subresource?: "status" | undefined;
}

export interface PatchOptions extends ReplaceOptions {
  /** How a patch that is an object is read. Default: `strategic`, but `merge` for a custom resource, which has no other. */
  type?: "strategic" | "merge" | undefined;
}

export interface ApplyOptions extends Omit<WriteOptions, "fieldValidation"> {
  /** Who owns the fields that are applied. Those that it applied before and now leaves out are removed. */
  fieldManager: string;
  /** Takes fields from other managers, where that would be a conflict. */
  force?: boolean | undefined;
}

export interface DeleteOptions extends ObjectKey, Abortable {
  dryRun?: boolean | undefined;
  propagationPolicy?: "Background" | "Foreground" | "Orphan" | undefined;
  gracePeriodSeconds?: number | undefined;
  preconditions?: { uid?: string | undefined; resourceVersion?: string | undefined } | undefined;
}

export type JsonPatch = readonly (
  | { op: "add" | "replace" | "test"; path: string; value: unknown }
  | { op: "remove"; path: string }
  | { op: "move" | "copy"; path: string; from: string }
)[];

export interface WatchEvent<Value> {
  type: "ADDED" | "MODIFIED" | "DELETED";
  object: Value;
}

interface Apply {
  <Value extends TypeMeta, DryRun extends boolean | undefined = false>(
    object: Value & OfClass<Value>,
    options: ApplyOptions & { dryRun?: DryRun },
  ): Promise<Written<Stored<Value>, DryRun>>;
  /** For a manager of only some fields, which need not include the required ones. */
  <Class extends ServedKind, DryRun extends boolean | undefined = false>(
    kind: Class,
    fields: PartOf<Class>,
    options: ApplyOptions & { dryRun?: DryRun },
  ): Promise<Written<Stored<Class>, DryRun>>;
}

/** A call that the server refuses throws a `StatusError`. */
export interface Client {
  /** The one for an object or a key that names none. */
  readonly namespace: string;
  /** Undefined if there is no such object. A kind that is not served is an error. */
  get<Class extends ServedKind>(kind: Class, options: GetOptions): Promise<Stored<Class> | undefined>;
  /** All that match, as they were at one moment. */
  list<Class extends ServedKind>(kind: Class, options?: ListOptions): Promise<Stored<Class>[]>;
  /** `ADDED` for each object that exists, and then each change, until the loop is left or the signal is aborted. */
  watch<Class extends ServedKind>(
    kind: Class,
    options?: WatchOptions,
  ): AsyncIterableIterator<WatchEvent<Stored<Class>>>;
  create<Value extends TypeMeta, DryRun extends boolean | undefined = false>(
    object: Value & OfClass<Value>,
    options?: WriteOptions & { dryRun?: DryRun },
  ): Promise<Written<Stored<Value>, DryRun>>;
  /** An object that was read back is refused if it has changed since. */
  replace<Value extends TypeMeta>(object: Value & OfClass<Value>, options?: ReplaceOptions): Promise<Stored<Value>>;
  patch<Class extends ServedKind>(
    kind: Class,
    key: ObjectKey,
    patch: PartOf<Class> | JsonPatch,
    options?: PatchOptions,
  ): Promise<Stored<Class>>;
  /** A server-side apply. An object that was read back is refused if it has changed since. */
  apply: Apply;
  /** A server-side apply of the `status` alone. */
  applyStatus: Apply;
  /** Resolves once the server has agreed. Finalizers or a grace period may keep the object for longer. */
  delete(kind: ServedKind, options: DeleteOptions): Promise<void>;
}
