// Finds the parameters that a binding gives its policy, after CollectParams in k8s.io/apiserver.
import type { IParamKind, IParamRef } from "@kubekinds/admissionregistration-v1";
import { EvaluationError, Unknown } from "@kubekinds/cel/internal/evaluator";
import type { Fields } from "@kubekinds/runtime/internal";
import { groupKindOf } from "../../store/identity.js";
import type { Listers } from "../request.js";
import { resourceOf, selectsObject } from "./matching.js";
import { withServerFields } from "./server-fields.js";

/** The policy runs once for each. Null stands for no parameters. An error is a fault in the binding. */
export type Params = (Fields | null)[] | EvaluationError;

/** `requestNamespace` is where a namespaced parameter is looked for, unless the binding names another. */
export function collectParams(
  paramKind: IParamKind | undefined,
  paramRef: IParamRef | undefined,
  requestNamespace: string,
  listers: Listers,
): Params {
  if (!paramKind || !paramRef) return [null];
  const { apiVersion = "", kind = "" } = paramKind;
  const definition = listers.definitionOf(apiVersion, kind);
  if (!definition) return new Unknown(`parameters of ${apiVersion} ${kind}, a kind whose CRD was not given`);
  const { isNamespaced, isCustom } = resourceOf(definition);
  const namespace = isNamespaced ? paramRef.namespace || requestNamespace : "";
  if (isNamespaced && !namespace)
    return new EvaluationError("its paramRef needs a namespace, because this object has none");
  if (!isNamespaced && paramRef.namespace)
    return new EvaluationError(`its paramRef has a namespace, but a ${kind} has none`);

  const groupKind = groupKindOf(apiVersion, kind);
  const members = paramRef.name
    ? [listers.find(groupKind, namespace, paramRef.name)].filter((member) => member !== undefined)
    : listers.list(groupKind, namespace).filter((member) => selectsObject(paramRef.selector, listers.stored(member)));
  if (members.length === 0 && paramRef.parameterNotFoundAction === "Deny") {
    const wanted = paramRef.name ? `${kind} ${paramRef.name}` : `${kind} that its paramRef selects`;
    return new EvaluationError(`neither the set nor its context has a ${wanted}${namespace && ` in ${namespace}`}`);
  }
  return members.map((member) => withServerFields(listers.stored(member), { groupKind, isCustom, isNew: false }));
}
