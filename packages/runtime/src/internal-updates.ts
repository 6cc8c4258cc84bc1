// What the groups' defaults and update rules call. These modules reach the rest of the runtime by the package's name,
// so that a program which only validates loads none of them.

export { UNKNOWN_UID } from "./updates/before-update.js";
export { checkChange } from "./updates/check-change.js";
export { setDefaults } from "./updates/decode.js";
export { differences, isEqual, isSameJson, without } from "./updates/differences.js";
export { isLive } from "./updates/earlier-apply.js";
export { isGranular, itemElement } from "./updates/field-set.js";
export * from "./updates/immutable.js";
export { applyJsonPatch, FailedTest } from "./updates/json-patch.js";
export { groupMerger, type Merge, merger, type Overlay, type Plain } from "./updates/merge.js";
export { applyMergePatch } from "./updates/merge-patch.js";
export { PatchError } from "./updates/patch-error.js";
export type { Faults, Ratcheting } from "./updates/ratcheting.js";
export { mergeApplied } from "./updates/server-side-apply.js";
export { contextOf, decodingFaults, prepareForCreate, read, storedForm } from "./updates/stored-form.js";
export { StrategicMerge } from "./updates/strategic-merge.js";
export type { DefinedKind, Strategy, Update, UpdateRule } from "./updates/strategy.js";
export * from "./updates/structure.js";
export { type Defaulter, updatableClass } from "./updates/updatable-class.js";
export { appliedForm, createdForm, type DefaultsOptions } from "./updates/with-defaults.js";
