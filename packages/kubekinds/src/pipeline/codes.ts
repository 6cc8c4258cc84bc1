import type { IssueCode } from "@kubekinds/runtime";

/** A title for each code, and what to do about it. */
export const CODES: Record<IssueCode, [title: string, advice: string]> = {
  type: ["Wrong type", "The field takes another JSON type. Text that looks like a number or a boolean needs quotes."],
  required: ["Missing field", "Set the field. If the file is a patch, list it under patches in its kustomization."],
  invalid: ["Invalid value", "The value breaks a rule of its field. The message says what is allowed."],
  enum: ["Unsupported value", "The field takes one of a fixed list of values, in the case given."],
  range: ["Number out of range", "Choose a number within the bounds that the message gives."],
  "too-long": ["Too long", "The value has more characters, bytes or entries than the field allows."],
  duplicate: ["Repeated key, item or object", "Remove or rename one of the two."],
  forbidden: ["Field not allowed here", "The field may not be set or changed here, or not beside another."],
  "not-found": ["Name that refers to nothing", "Correct the name, or add what it refers to."],
  "unknown-field": ["Unknown field", "Check the field's spelling and indentation. kubectl refuses it by default."],
  "unknown-kind": ["Unknown kind", "Check apiVersion and kind. For a custom resource, supply its CRD or its schema."],
  unavailable: ["Not in this Kubernetes release", "The cluster's release does not serve this kind, field or value."],
  deprecated: ["Deprecated", "It still works, but a later release may remove it. The message names what replaces it."],
  denied: ["Denied by admission", "Pod Security, an admission policy, a limit range or a quota refuses the object."],
  conflict: ["Field of another manager", "Leave the field out, give it the value that it has, or force the apply."],
  unchecked: ["Not checked", "This could not be checked offline, so the cluster may still refuse the object."],
  syntax: ["Malformed YAML or JSON", "kubectl cannot read the document, or would drop a part of it."],
  limit: ["Past a limit", "The input is past a stated limit of size or nesting, so not all of it was checked."],
  options: [
    "Wrong or unused option",
    "An option of the run is wrong, or an ignore matches no issue and can be removed.",
  ],
};
