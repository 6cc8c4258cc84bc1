import { dnsSubdomain, driverName } from "@kubekinds/apimachinery/internal";
import type { IEnvVar } from "@kubekinds/core-v1";
import { STRICT_ENV_NAME } from "@kubekinds/core-v1/internal";
import { atMostOne, conflict, exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IBuildPostCommitSpec,
  IBuildStrategy,
  IBuildVolumeSource,
  IJenkinsPipelineBuildStrategy,
} from "../../generated/types.js";

type Strategy = Wire<IBuildStrategy>;

const STRATEGIES = ["sourceStrategy", "dockerStrategy", "customStrategy", "jenkinsPipelineStrategy"] as const;
const VOLUME_TYPES: Record<string, string> = { secret: "Secret", configMap: "ConfigMap", csi: "CSI" };

/** The type "Docker" stands for an empty `dockerStrategy`. The server reads `type` for nothing else. */
export function usesDocker({ type, dockerStrategy }: Strategy): boolean {
  return !!dockerStrategy || type === "Docker";
}

function buildVariables(variables: Wire<IEnvVar>[], context: RuleContext): void {
  for (const [index, { name, valueFrom }] of variables.entries()) {
    if (!name) context.required([index, "name"]);
    else if (!STRICT_ENV_NAME.test(name))
      context.invalid([index, "name"], name, 'be letters, digits, "_", "-" and ".", not starting with a digit');
    if (valueFrom?.resourceFieldRef) context.forbidden([index, "valueFrom", "resourceFieldRef"], "in a build");
  }
}

export function checkBuildStrategy(strategy: Strategy, context: RuleContext): void {
  const other = STRATEGIES.find((field) => strategy[field]);
  if (strategy.type !== "Docker" || strategy.dockerStrategy) exactlyOne(strategy, context, STRATEGIES);
  else if (other) context.invalid("type", strategy.type, `not be "Docker" beside ${other}`);
  for (const field of STRATEGIES) {
    const variables = strategy[field]?.env;
    if (variables) context.within([field, "env"], variables, buildVariables);
  }
}

export function checkJenkinsPipelineBuildStrategy(
  strategy: Wire<IJenkinsPipelineBuildStrategy>,
  context: RuleContext,
): void {
  atMostOne(strategy, context, ["jenkinsfile", "jenkinsfilePath"]);
}

export function checkBuildPostCommitSpec({ script, command }: Wire<IBuildPostCommitSpec>, context: RuleContext): void {
  if (script && command?.length) conflict(context, "command", "script");
}

export function checkBuildVolumeSource(source: Wire<IBuildVolumeSource>, context: RuleContext): void {
  const chosen = exactlyOne(source, context, ["secret", "configMap", "csi"]);
  if (!chosen) return;
  const { type, secret, configMap, csi } = source;
  if (type && type !== VOLUME_TYPES[chosen])
    context.invalid("type", type, `be "${VOLUME_TYPES[chosen]}" beside ${chosen}`);
  const [path, name, format] = secret
    ? (["secret.secretName", secret.secretName, dnsSubdomain] as const)
    : configMap
      ? (["configMap.name", configMap.name, dnsSubdomain] as const)
      : (["csi.driver", csi?.driver, driverName] as const);
  if (name) format(name, context, path);
  else context.required(path);
}
