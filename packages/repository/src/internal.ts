export { printable } from "@kubekinds/cluster/internal";
export { isSettledByKustomize, judgeProblem } from "./applies/kustomize-use.js";
export { isToolSettings, WHOLLY_ENCRYPTED, whyNeverApplied } from "./applies/never-applied.js";
export { ManifestRequest, renderedForm, requestOf, type Variables } from "./applies/resolve.js";
export { inNamespace, refusalsOf, type SentRequest, sentRequest } from "./applies/sending.js";
export { DocumentView, type Frame, type Span } from "./documents/document-view.js";
export { findManifests } from "./documents/find-manifests.js";
export {
  type CodeComment,
  type Excerpt,
  type InputText,
  type Origin,
  type RootIssue,
  valueBehind,
} from "./documents/input-text.js";
export { Manifest, type ObjectReference } from "./documents/manifest.js";
export { holdsSecret } from "./documents/secrets/detect.js";
export { MASKED, SecretMask } from "./documents/secrets/mask.js";
export { TEMPLATES } from "./documents/templates.js";
export { CrdDocuments } from "./kinds/crd-documents.js";
export { MissingProgram, UsageError } from "./usage-error.js";
