// What only a Job demands: its selector, and a name that its pods can carry.
import { isStored, isValidSelector, selects } from "@kubekinds/apimachinery/internal";
import { unselectedTemplate, warnOfHostName } from "@kubekinds/core-v1/internal";
import { generatedName, isDnsLabel, isDnsSubdomain, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IJob, IJobSpec } from "../../generated/types.js";
import { verifyCompletions } from "./completions.js";

type Spec = Wire<IJobSpec>;

const NAME_LABELS = ["job-name", "batch.kubernetes.io/job-name"];
const UID_LABELS = ["controller-uid", "batch.kubernetes.io/controller-uid"];
/** Stands for a value that the server will make up. No label can equal it. */
const UNKNOWN_VALUE = "?";

function verifyManualSelector({ selector, template }: Spec, context: RuleContext): void {
  if (!selector) context.required("selector", "when manualSelector is true");
  else if (template && !selects(selector, template.metadata?.labels) && isValidSelector(selector, context))
    unselectedTemplate(context);
}

/** `generateSelector` labels the template with the Job's name and uid, and selects by those labels alone. */
function verifyGeneratedSelector({ selector, template }: Spec, context: RuleContext, { metadata }: Wire<IJob>): void {
  const labels = template?.metadata?.labels;
  if (!selector && !labels) return;
  const name = metadata?.name || UNKNOWN_VALUE;
  const uid = (isStored(metadata) && metadata?.uid) || UNKNOWN_VALUE;
  const generated: Record<string, string> = {};
  for (const key of NAME_LABELS) generated[key] = name;
  for (const key of UID_LABELS) generated[key] = uid;
  for (const key in generated) {
    if (labels?.[key] !== undefined && labels[key] !== generated[key])
      context.invalid(["template", "metadata", "labels", key], labels[key], "be left for the server to set");
  }
  if (!selector) return;
  const selectsGenerated = selects(selector, generated);
  if ((selectsGenerated && selects(selector, { ...labels, ...generated })) || !isValidSelector(selector, context))
    return;
  if (selectsGenerated) unselectedTemplate(context);
  else context.error("invalid", "selector", "is made by the server; remove it, or set manualSelector to true");
}

function verifyName(job: Wire<IJob>, context: RuleContext, lastIndex: number): void {
  const { name: given, generateName } = job.metadata ?? {};
  const name = given || (generateName && generatedName(generateName));
  if (!name || !isDnsSubdomain(name)) return;
  const path = given ? "metadata.name" : "metadata.generateName";
  if (lastIndex >= 0 && !isDnsLabel(`${name}-${lastIndex}`))
    context.invalid(
      path,
      given || generateName,
      `make a host name with "-${lastIndex}": no dot, and 63 characters in all`,
    );
  else if (name.length > 63 && !job.spec?.manualSelector)
    context.invalid(path, name, "be at most 63 characters, because it becomes a label of the pods", "too-long");
  else warnOfHostName(job, context);
}

export function checkJob(job: Wire<IJob>, context: RuleContext): void {
  const { spec } = job;
  if (!spec) return;
  const isIndexed = spec.completionMode === "Indexed";
  const completions = spec.completions ?? (spec.parallelism == null ? 1 : undefined);
  verifyName(job, context, isIndexed && completions ? completions - 1 : -1);
  context.within("spec", spec, () => {
    if (isIndexed) verifyCompletions(spec, context, completions);
    if (spec.manualSelector) verifyManualSelector(spec, context);
    else verifyGeneratedSelector(spec, context, job);
  });
}
