import type { CheckOptions, Issue, PathSegment } from "./issue.js";

/** The compiler drops a class's methods from a spread, as the program does, but keeps an interface's. */
declare class Constructed<StoredData = unknown> {
  /**
   * Only in the type. A copy such as `{ ...deployment }` lacks it, so a call of a method that is not there fails to compile.
   * `Stored` reads the parameter, which as a method's never keeps one instance from being assigned to another.
   */
  "~constructed"?(stored: StoredData): void;
}

type Lacking<Key> = Key extends PropertyKey ? { [Name in Key]?: undefined } : never;

/** A copy has every key of an instance but the mark. A `Pick` of an instance lacks the mark too, and some other key. */
type NotACopy<Data, Method extends PropertyKey> =
  Constructed | ({ [Name in Method]: unknown } & Lacking<Exclude<keyof Data | "validate" | "toJSON", Method>>);

/** The methods of every object made by a generated class. */
export interface Model<Data, StoredData = unknown> extends Constructed<StoredData> {
  /** Throws a `ValidationError` if the API server would refuse the object. */
  validate(this: NotACopy<Data, "validate">, options?: CheckOptions): void;
  /** A deep copy as plain data. */
  toJSON(this: NotACopy<Data, "toJSON">): Data;
}

/** An object of a generated class. `Given` names the fields that it was constructed with. */
export type Instance<Data, Given extends keyof Data = never, StoredData = unknown> = Data &
  ([Given] extends [never] ? unknown : { [Field in Given]-?: NonNullable<Data[Field]> }) &
  // A CRD may have a field of a method's name, and then the data wins.
  (string extends keyof Data
    ? Model<Data, StoredData>
    : keyof Data & keyof Model<Data> extends never
      ? Model<Data, StoredData>
      : Omit<Model<Data, StoredData>, keyof Data>);

/** The data of a class's instance, without its methods. */
export type Plain<T> = T extends { toJSON(): infer Data } ? Data : T;

/** An optional field's own `undefined` cannot be written under `exactOptionalPropertyTypes`, but this one can. */
type InputValue<Value> = Value extends undefined
  ? undefined
  : Value extends string | number | CallableFunction
    ? Value
    : Value extends readonly unknown[]
      ? readonly InputValue<Value[number]>[]
      : Value extends object
        ? Input<Value>
        : Value;

/** Data as a program may hand it over: a list may be readonly, and an optional field undefined. */
export type Input<Data> = { [Field in keyof Data]: InputValue<Data[Field]> };

/** An object of a kind where its `apiVersion` and `kind` go without saying. */
export type KindFields<Data> = { [Field in keyof Data as Exclude<Field, "apiVersion" | "kind">]: Data[Field] } & {
  [Field in keyof Data as Extract<Field, "apiVersion" | "kind">]?: Data[Field];
};

/** A value under a CRD's `additionalProperties: true`. The API server would prune every field of an object in it. */
export type Fieldless = string | number | boolean | null | Fieldless[] | { [field: string]: never };

/** Standard Schema 1.1: https://standardschema.dev */
export interface StandardProps<In, Out> {
  readonly version: 1;
  readonly vendor: string;
  readonly validate: (
    value: unknown,
    /** `libraryOptions` are the options of `check`. */
    options?: { readonly libraryOptions?: CheckOptions | Record<string, unknown> | undefined } | undefined,
  ) =>
    | { readonly value: Out; readonly issues?: undefined }
    | { readonly issues: readonly { readonly message: string; readonly path: readonly PathSegment[] }[] };
  readonly types?: { readonly input: In; readonly output: Out } | undefined;
}

/** What every named type offers, scalars such as `Quantity` included. */
export interface Checker<Data, Parsed = Data> {
  /** Every issue of the value. Takes anything, never throws, and never changes the value. */
  readonly check: (value: unknown, options?: CheckOptions) => Issue[];
  /** The value as this type, without the nulls that the server drops. Throws a `ValidationError` if any issue is an error. */
  readonly parse: (value: unknown, options?: CheckOptions) => Parsed;
  readonly "~standard": StandardProps<InputValue<Data>, Parsed>;
}

type Having<Field> = [Field] extends [never]
  ? unknown
  : { [Name in Extract<Field, PropertyKey>]: NonNullable<unknown> };

/** Has the compiler infer `Argument` from an argument, and demands nothing of it. */
type Infers<Argument> = [Argument] extends [unknown] ? unknown : Argument;

/**
 * The fields of an argument, if every one of them is sure to be set. This is the bound of the type parameter for which the
 * compiler infers the argument. No argument is within it, so the compiler takes the bound in its place, and an editor shows
 * a few names where it would show the type of the whole argument.
 */
type SetFields<Data, Argument> = unknown extends Argument
  ? object // InstanceType and ConstructorParameters ask with `any`, and must get no field.
  : [Argument] extends [Having<keyof Argument>]
    ? keyof Data & keyof Argument
    : never;

export interface ModelClass<Data, Fields = Data, StoredData = unknown>
  extends Checker<Data, Instance<Data, never, StoredData>> {
  // With a second signature, a misspelt field would be explained once for each.
  new <Given = never, Inferred extends SetFields<Data, Inferred> = never>(
    data?: Input<Fields> & Infers<Inferred> & Having<Extract<Given, keyof Data>>,
  ): Instance<Data, Extract<Given, keyof Data> | Extract<keyof Data, Inferred>, StoredData>;
  readonly prototype: Instance<Data, never, StoredData>;
  [Symbol.hasInstance](value: unknown): value is Instance<Data, never, StoredData>;
}

/** What `check()` needs of a kind's class. */
export interface Kind {
  readonly apiVersion: string;
  readonly kind: string;
  readonly check: (value: unknown, options?: CheckOptions) => Issue[];
}

/** An instance stays one. `filter` narrows only to a subtype of the items' type, which an interface alone need not be. */
type Narrowed<Value, Data> = [Data] extends [Value] ? Data : Value extends Data ? Value : Value & Data;

export interface KindClass<
  Data extends { apiVersion: string; kind: string },
  Plural extends string | undefined = string,
  StoredData = unknown,
> extends ModelClass<Data, KindFields<Data>, StoredData> {
  readonly apiVersion: Data["apiVersion"];
  readonly kind: Data["kind"];
  /** The name of the kind's collection in URLs. Lists, options and the bodies of subresources have none. */
  readonly plural: Plural;
  readonly namespaced: boolean;
  /** Narrows by `apiVersion` and `kind`, and checks nothing else. */
  readonly is: <Value>(value: Value) => value is Extract<Narrowed<Value, Data>, Value>;
}

/** The directives of a strategic merge patch that any object may hold. */
interface Directives {
  $patch?: "delete" | "replace" | "merge" | undefined;
  $retainKeys?: readonly string[] | undefined;
}

/** An editor shows this name in place of all the fields. */
export type PartOf<Data> = {
  [Field in keyof Data]?: DeepPartial<Data[Field]> | null | undefined;
} & (string extends keyof Data ? unknown : Directives);

/**
 * Part of an object, as in a patch, a server-side apply or a status. Every field may be left out, or be null to remove
 * it. Check one with the option `partial`.
 */
export type DeepPartial<Data> = Data extends readonly (infer Item)[]
  ? readonly DeepPartial<Item>[]
  : Data extends string | number
    ? Data
    : Data extends object
      ? PartOf<Data>
      : Data;
