import { AdmissionReview } from "@kubekinds/admission-v1";
import { ruleTable } from "@kubekinds/testing";

const response = { uid: "1", allowed: true, patch: btoa("[]"), patchType: "JSONPatch" };

ruleTable(AdmissionReview, { apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", response }, [
  ["no uid", { "response.uid": undefined }, ["required response.uid"]],
  ["a patch with no type", { "response.patchType": undefined }, ["required response.patchType"]],
  ["a type with no patch", { "response.patch": undefined }, ["required response.patch"]],
  ["a patch that is not base64", { "response.patch": "[]" }, ["type response.patch"]],
  ["another type", { "response.patchType": "MergePatch" }, ["enum response.patchType"]],
]);
