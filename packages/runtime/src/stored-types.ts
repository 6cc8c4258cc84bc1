// The type of an object that a server has returned. A kind's class and its instances carry its stored form in their types.
import type { Instance, Plain } from "./model-types.js";

/** What the server gives every object that it stores. */
export type StoredMetadata<Namespaced extends boolean = boolean> = {
  name: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
} & ([Namespaced] extends [true] ? { namespace: string } : unknown);

type AlwaysSet<Present> = {
  [Field in keyof Present]-?: undefined extends Present[Field] ? never : Field;
}[keyof Present];

type FilledValue<Value, Present> = [keyof Present] extends [never]
  ? Value
  : Value extends readonly (infer Item)[]
    ? FilledValue<Item, Present>[]
    : Value extends object
      ? Filled<Value, Present>
      : Value;

type FilledField<Data, Present, Field extends keyof Data> = Field extends keyof Present
  ? FilledValue<Data[Field], NonNullable<Present[Field]>>
  : Data[Field];

/**
 * `Present` has the shape of the data, with a list's items in place of the list. The server always sets a field that is
 * required there. An optional one only leads to such fields further down.
 */
export type Filled<Data, Present> = {
  [Field in keyof Data as Exclude<Field, AlwaysSet<Present>>]: FilledField<Data, Present, Field>;
} & { [Field in keyof Data as Extract<Field, AlwaysSet<Present>>]-?: FilledField<Data, Present, Field> };

/** The server answers a request for one of these, or makes it from other objects, and does not store it. */
type NeverStored =
  | { apiVersion: `${"authentication" | "authorization"}.k8s.io/${string}` }
  | { apiVersion: "v1"; kind: "Binding" | "ComponentStatus" }
  | { apiVersion: `${"authorization" | "security"}.openshift.io/v1`; kind: `${string}Review` }
  | { apiVersion: "project.openshift.io/v1"; kind: "ProjectRequest" }
  | {
      apiVersion: "image.openshift.io/v1";
      kind: `Image${string}${"Image" | "Import" | "Mapping" | "Signature" | "Tag"}`;
    };

/** A kind's data as the server returns it. */
export type StoredForm<Data, Namespaced extends boolean = boolean, Present = unknown> = Data extends NeverStored
  ? Data
  : FilledValue<Data, Present> & { metadata: StoredMetadata<Namespaced> };

type StoredObject<Value> = Value extends { "~constructed"?(stored: infer Data): void }
  ? unknown extends Data
    ? Value & StoredForm<Plain<Value>>
    : Instance<Data, never, Data>
  : Value & StoredForm<Plain<Value>>;

/**
 * An object as a server returns it, with its name, uid and defaulted fields present: `Stored<Deployment>` or
 * `Stored<typeof Deployment>`. Plain data does not know its defaults, so it gains only the metadata.
 */
export type Stored<T> = StoredObject<
  T extends { readonly prototype: infer Value; readonly check: unknown } ? Value : T
>;
