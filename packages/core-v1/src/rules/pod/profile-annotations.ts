// Seccomp and AppArmor profiles were annotations before they were fields. Where a pod has both, they must agree.
import { errorsOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ISeccompProfile } from "../../../generated/types.js";
import { relativePath } from "../file-names.js";
import { type AnyContainer, dangling, eachContainer, isPadded, type PodLike, type Spec } from "./parts.js";

type Profile = Wire<ISeccompProfile> | null | undefined;
type Annotations = Record<string, string>;

const POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod";
const SECCOMP = "container.seccomp.security.alpha.kubernetes.io/";
export const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";
const LOCAL = "localhost/";
const PROFILE_FORMS = 'be "runtime/default", "unconfined" or "localhost/PROFILE"';

export function asAnnotation({ type, localhostProfile }: NonNullable<Profile>): string {
  return type === "Localhost" ? LOCAL + localhostProfile : type === "Unconfined" ? "unconfined" : "runtime/default";
}

function verifyAgreement(profile: Profile, annotation: string | undefined, context: RuleContext, field: string): void {
  if (!profile || annotation === undefined || annotation === asAnnotation(profile)) return;
  const message = `differs from the annotation's ${context.show(annotation)}; remove the annotation`;
  context.rule("sameProfile").error("invalid", ["securityContext", field], message);
}

function verifySeccomp(owner: Spec | AnyContainer, annotation: string | undefined, context: RuleContext): void {
  const profile = owner.securityContext?.seccompProfile;
  verifyAgreement(profile, annotation === "docker/default" ? "runtime/default" : annotation, context, "seccompProfile");
}

/**
 * In a Pod, `applyAppArmorVersionSkew` makes a usable annotation the container's own profile, which overrides the
 * pod's.
 */
function becomesField(annotation: string | undefined): boolean {
  const name = annotation?.startsWith(LOCAL) ? annotation.slice(LOCAL.length) : "";
  return annotation === "unconfined" || annotation === "runtime/default" || (name !== "" && !isPadded(name));
}

function appArmorAnnotation(value: string, context: RuleContext): void {
  if (value && value !== "runtime/default" && value !== "unconfined" && !value.startsWith(LOCAL))
    context.invalid("", value, PROFILE_FORMS);
}

function seccompAnnotation(value: string, context: RuleContext): void {
  if (value.startsWith(LOCAL)) relativePath(value.slice(LOCAL.length), context);
  else if (!/^((runtime|docker)\/default|unconfined)$/.test(value)) context.invalid("", value, PROFILE_FORMS);
}

export function verifyProfileAnnotations(
  { spec }: PodLike,
  context: RuleContext,
  annotations: Annotations,
  isPod: boolean,
): void {
  if (!spec) return;
  /** The keys that name the pod or a container, and whether a field says the same. */
  const hasField = new Map<string, boolean>([[POD_SECCOMP, !!spec.securityContext?.seccompProfile]]);
  context.within("spec", spec, () => {
    verifySeccomp(spec, annotations[POD_SECCOMP], context);
    eachContainer(spec, context, (container) => {
      const { name, securityContext } = container;
      const annotation = annotations[APP_ARMOR + name];
      const inherited = isPod && becomesField(annotation) ? undefined : spec.securityContext?.appArmorProfile;
      const profile = securityContext?.appArmorProfile ?? inherited;
      if (spec.os?.name !== "windows") verifyAgreement(profile, annotation, context, "appArmorProfile");
      verifySeccomp(container, annotations[SECCOMP + name], context);
      hasField.set(SECCOMP + name, !!securityContext?.seccompProfile).set(APP_ARMOR + name, !!profile);
    });
  });

  for (const [key, value] of Object.entries(annotations)) {
    const isSeccomp = key === POD_SECCOMP || key.startsWith(SECCOMP);
    if (!isSeccomp && !key.startsWith(APP_ARMOR)) continue;
    const path = ["metadata", "annotations", key];
    if (!isSeccomp && !hasField.has(key)) dangling(key.slice(APP_ARMOR.length), context, path, "the pod's containers");
    const profileFormat = isSeccomp ? seccompAnnotation : appArmorAnnotation;
    context.within(path, value, profileFormat);
    if (hasField.get(key) === false && errorsOf(value, context, profileFormat).length === 0)
      context.warn(
        "deprecated",
        path,
        `is deprecated; use securityContext.${isSeccomp ? "seccomp" : "appArmor"}Profile`,
      );
  }
}
