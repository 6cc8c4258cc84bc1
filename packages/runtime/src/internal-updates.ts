// What the groups' defaults and update rules call. These modules reach the rest of the runtime by the package's name,
// so that a program which only validates loads none of them.

export type { Plain } from "./model-types.js";
export { schemaFaults, unappliable, unprunedNulls } from "./updates/applied-types.js";
export { UNKNOWN_UID } from "./updates/before-update.js";
export { listFaults } from "./updates/check-apply.js";
export { checkChange } from "./updates/check-change.js";
export { withWrappedIntegers } from "./updates/client-side-apply.js";
export { differences, isEqual, isSameJson, without } from "./updates/differences.js";
export type { AssumedApply } from "./updates/earlier-apply.js";
export { isLive } from "./updates/earlier-apply.js";
export { type ApiVersion, type Conflict, type FieldWrite, trackUpdate } from "./updates/field-manager.js";
export { difference, type FieldSet, intersection, membersOf, outside, setOfPaths } from "./updates/field-set.js";
export { goJson } from "./updates/go-json.js";
export * from "./updates/immutable.js";
export { applyJsonPatch, FailedTest } from "./updates/json-patch.js";
export { entriesOf, type Managers, managersOf, readEntries } from "./updates/managers.js";
export { groupMerger, type Merge, merger, type Overlay } from "./updates/merge.js";
export { mergeApplied } from "./updates/merge-applied.js";
export { applyMergePatch } from "./updates/merge-patch.js";
export { fittedTo } from "./updates/object-fields.js";
export { embedded, structureOfOutlines } from "./updates/outline.js";
export { PatchError } from "./updates/patch-error.js";
export { fieldOf, formatElements, isGranular, itemElement, itemOf } from "./updates/path-elements.js";
export type { Faults, Ratcheting } from "./updates/ratcheting.js";
export { withSentEmpties } from "./updates/sent-empties.js";
export { applyStrategicPatch } from "./updates/server-merge.js";
export { type Applied, serverSideApply } from "./updates/server-side-apply.js";
export { contextOf, decodingFaults, goForm, prepareForCreate, read, storedForm } from "./updates/stored-form.js";
export { type KindWithFacts, runKind, type Strategy, type Update, type UpdateRule } from "./updates/strategy.js";
export * from "./updates/structure.js";
export { type Defaulter, updatableClass } from "./updates/updatable-class.js";
export { appliedForm, createdForm, type DefaultsOptions } from "./updates/with-defaults.js";
