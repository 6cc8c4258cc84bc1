import { isObject } from "@kubekinds/runtime/internal";
import { metadataOf } from "./pairing.js";

/** The annotations and labels by which a deployment tool is told to delete an object and create it again. */
const MARKS: [key: string, value: RegExp][] = [
  ["helm.sh/hook", /./],
  ["argocd.argoproj.io/hook", /Sync|Delete/],
  ["argocd.argoproj.io/sync-options", /\bForce=true\b/],
  ["kustomize.toolkit.fluxcd.io/force", /^enabled$/i],
];

/** Such an object is never refused for what it was before. */
export function isRecreated(object: unknown): boolean {
  const { annotations, labels } = metadataOf(object);
  return [annotations, labels].some(
    (marks) => isObject(marks) && MARKS.some(([key, value]) => value.test(`${marks[key] ?? ""}`)),
  );
}
