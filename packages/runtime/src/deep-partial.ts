/** The directives of a strategic merge patch that any object may hold. */
interface Directives {
  $patch?: "delete" | "replace" | "merge";
  $retainKeys?: string[];
}

/**
 * Part of an object, as in a patch, a server-side apply or a status. Every field may be left out, or be null to remove
 * it. Check one with the option `partial`.
 */
export type DeepPartial<Data> = Data extends readonly (infer Item)[]
  ? DeepPartial<Item>[]
  : Data extends object
    ? { [Field in keyof Data]?: DeepPartial<Data[Field]> | null } & (string extends keyof Data ? unknown : Directives)
    : Data;
