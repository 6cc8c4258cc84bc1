// Names that released packages import from this one, and that nothing here uses any more.
export { isFaulty } from "@kubekinds/runtime/internal";
