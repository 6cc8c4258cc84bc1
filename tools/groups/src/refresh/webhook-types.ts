// The API server sends AdmissionReview and ConversionReview, and serves neither, so its OpenAPI files lack them.
import { join } from "node:path";
import { type Definitions, InputError } from "@kubekinds/codegen/internal";
import { ROOT } from "../workspace.js";
import { definitionsOf, readUpstream, type Upstream } from "./upstream.js";

const FOLDER = "tools/groups/data/webhook-types";

export function readWebhookTypes(): Promise<Upstream> {
  return readUpstream(join(ROOT, FOLDER), FOLDER);
}

export function withWebhookTypes(described: Definitions, webhookTypes: Upstream): Definitions {
  const ours = definitionsOf(webhookTypes);
  const stale = Object.keys(ours).find((id) => id in described);
  if (stale) throw new InputError(`Kubernetes now describes ${stale} itself, so remove it from ${FOLDER}`);
  return { ...described, ...ours };
}
