// A BuildConfig's triggers. The server drops two sorts in silence, so those get a warning.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IBuildConfigSpec, IBuildTriggerPolicy, IWebHookTrigger } from "../../generated/types.js";
import { type ImageReference, inputImage } from "./references.js";
import { checkBuildSpec } from "./source.js";

type WebhookField = "github" | "gitlab" | "bitbucket" | "generic";

/** By type. The two in lower case are older spellings. */
const WEBHOOK_FIELDS: ReadonlyMap<unknown, WebhookField> = /*#__PURE__*/ new Map([
  ["GitHub", "github"],
  ["github", "github"],
  ["GitLab", "gitlab"],
  ["Bitbucket", "bitbucket"],
  ["Generic", "generic"],
  ["generic", "generic"],
]);

function verifyWebhook(webhook: Wire<IWebHookTrigger>, context: RuleContext, field: WebhookField): void {
  const { secret, secretReference, allowEnv } = webhook;
  if (!secret && !secretReference) context.error("required", field, "needs one of secret, secretReference");
  if (secretReference && !secretReference.name) context.required([field, "secretReference", "name"]);
  if (allowEnv && field !== "generic") context.forbidden([field, "allowEnv"], "except in a generic webhook");
}

/** The strategy's own image, if it is a stream's tag. */
function builderTag({ strategy }: Wire<IBuildConfigSpec>): ImageReference | undefined {
  const from = (strategy?.sourceStrategy ?? strategy?.dockerStrategy ?? strategy?.customStrategy)?.from;
  if (from?.kind === "ImageStream") return { ...from, name: `${from.name}:latest` };
  return from && (!from.kind || from.kind === "ImageStreamTag") ? from : undefined;
}

function verifyImageChange(
  { imageChange }: Wire<IBuildTriggerPolicy>,
  context: RuleContext,
  builder: ImageReference | undefined,
  watched: Set<string>,
): void {
  const from = imageChange?.from ?? builder;
  if (!from)
    return void context.warn("invalid", "", "is dropped: it names no image, and the strategy's is no ImageStreamTag");
  if (from !== builder && from.kind !== "ImageStreamTag")
    return void context.invalid("imageChange.from.kind", from.kind ?? "", 'be "ImageStreamTag"', "enum");
  if (from !== builder) context.within("imageChange.from", from, inputImage);
  const tag = `${from.namespace ?? ""}/${from.name}`;
  if (watched.has(tag))
    context.error("duplicate", "", `watches ${context.show(from.name)}, as an earlier trigger does`);
  watched.add(tag);
}

export function checkBuildConfigSpec(spec: Wire<IBuildConfigSpec>, context: RuleContext): void {
  checkBuildSpec(spec, context);
  const [builder, watched] = [builderTag(spec), new Set<string>()];
  for (const [index, trigger] of spec.triggers?.entries() ?? []) {
    context.within(["triggers", index], trigger, ({ type }) => {
      const field = WEBHOOK_FIELDS.get(type);
      const webhook = field && trigger[field];
      if (webhook) verifyWebhook(webhook, context, field);
      else if (field) context.required(field, `when type is "${type}"`);
      else if (type === "ImageChange" || type === "imageChange") verifyImageChange(trigger, context, builder, watched);
      else if (type !== "ConfigChange") {
        const types = "GitHub, GitLab, Bitbucket, Generic, ImageChange, ConfigChange";
        context.warn("enum", "type", `${context.found(type ?? "")}, so the trigger is dropped; the types are ${types}`);
      }
    });
  }
}
