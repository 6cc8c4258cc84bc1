// What `defineKind` takes and gives.
import type { CustomResourceDefinition, ICustomResourceConversion } from "@kubekinds/apiextensions-v1";
import type { IObjectMeta } from "@kubekinds/apimachinery";
import type { Input, KindClass, StoredMetadata } from "@kubekinds/runtime";
import type * as z from "zod";

/** A column of `kubectl get`. */
export interface PrinterColumn {
  name: string;
  /** Such as `".spec.replicas"`, or `'.status.conditions[?(@.type=="Ready")].status'`. */
  jsonPath: string;
  /** Default: that of the field. */
  type?: "string" | "integer" | "number" | "boolean" | "date" | undefined;
  format?: string | undefined;
  description?: string | undefined;
  /** Above 0, the column shows only under `-o wide`. */
  priority?: number | undefined;
}

/** The fields that `kubectl scale` and an autoscaler use, such as `".spec.replicas"`. */
export interface Scale {
  specReplicasPath: string;
  statusReplicasPath: string;
  labelSelectorPath?: string | undefined;
}

/** One version of a kind. */
export interface VersionDefinition {
  spec?: z.core.$ZodType | undefined;
  /** It is a subresource: only a write to `/status` changes it. */
  status?: z.core.$ZodType | undefined;
  description?: string | undefined;
  /** Rules of the whole object, from `rule()`. They can read `self.metadata.name`. */
  rules?: readonly z.core.$ZodCheck<unknown>[] | undefined;
  printerColumns?: readonly PrinterColumn[] | undefined;
  scale?: Scale | undefined;
  /** The fields that a field selector can name, such as `".spec.tier"`. */
  selectableFields?: readonly string[] | undefined;
  /** The server warns whoever uses the version, with this text if it is one. */
  deprecated?: boolean | string | undefined;
}

/** What it leaves out is as in the stored version, but for `deprecated`. To do without an option, give it as undefined. */
export interface OtherVersion extends VersionDefinition {
  /** False for a version that is listed only because objects are still stored in it. */
  served?: boolean | undefined;
}

export interface KindDefinition extends VersionDefinition {
  /** Such as `"example.com/v1"`. Objects are stored in this version. */
  apiVersion: `${string}/${string}`;
  kind: string;
  /** Default: the kind in lower case, with a regular English ending. */
  plural?: string | undefined;
  shortNames?: readonly string[] | undefined;
  categories?: readonly string[] | undefined;
  /** Default: `"Namespaced"`. */
  scope?: "Namespaced" | "Cluster" | undefined;
  /** Further versions, by name. */
  versions?: Readonly<Record<string, OtherVersion>> | undefined;
  /** Without a webhook, all served versions must have the same schema. */
  conversion?: Input<ICustomResourceConversion> | undefined;
  /** Of the CRD itself. */
  metadata?: Input<Pick<IObjectMeta, "labels" | "annotations">> | undefined;
  /** The release whose server must accept the CRD. Default: the newest shipped. */
  kubernetesVersion?: string | undefined;
}

type SpecField<Spec> = [Spec] extends [never] ? unknown : undefined extends Spec ? { spec?: Spec } : { spec: Spec };
type StatusField<Status> = [Status] extends [never] ? unknown : { status?: Exclude<Status, undefined> };

type ValueOf<Schema, Side extends "input" | "output"> = Schema extends z.core.$ZodType ? Schema["_zod"][Side] : never;

/** An object of a defined kind as plain data. */
export type Resource<ApiVersion, Kind, Spec, Status> = {
  apiVersion: ApiVersion;
  kind: Kind;
  metadata?: IObjectMeta;
} & SpecField<Spec> &
  StatusField<Status>;

/** The same, as a server returns it. */
export type StoredResource<ApiVersion, Kind, Spec, Status, Scope> = Resource<ApiVersion, Kind, Spec, Status> & {
  metadata: StoredMetadata<"Cluster" extends Scope ? false : true>;
};

/** On a read, the server fills in only the defaults of the version that it stores. */
type VersionClass<
  ApiVersion extends string,
  Kind extends string,
  Spec,
  Status,
  Scope,
  Read extends "input" | "output",
> = KindClass<
  Resource<ApiVersion, Kind, ValueOf<Spec, "input">, ValueOf<Status, "input">>,
  string,
  StoredResource<ApiVersion, Kind, ValueOf<Spec, Read>, ValueOf<Status, Read>, Scope>
>;

type GroupOf<ApiVersion> = ApiVersion extends `${infer Group}/${string}` ? Group : never;
type FieldOf<Version, Name, Inherited> = Name extends keyof Version ? Version[Name] : Inherited;

/** A class like a generated one, with its CRD. */
export type DefinedKind<ApiVersion extends string, Kind extends string, Spec, Status, Scope, Versions> = VersionClass<
  ApiVersion,
  Kind,
  Spec,
  Status,
  Scope,
  "output"
> & {
  readonly crd: CustomResourceDefinition;
  /** The classes of the further versions that are served. */
  readonly versions: {
    readonly [Name in keyof Versions & string as Versions[Name] extends { served: false } ? never : Name]: VersionClass<
      `${GroupOf<ApiVersion>}/${Name}`,
      Kind,
      FieldOf<Versions[Name], "spec", Spec>,
      FieldOf<Versions[Name], "status", Status>,
      Scope,
      "input"
    >;
  };
};
