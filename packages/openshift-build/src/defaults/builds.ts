// After pkg/build/apis/build/v1/defaults.go in openshift-apiserver: a type's parameters may be left out if it needs none.
import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IBuildSource, IBuildStrategy, IBuildTriggerPolicy } from "../../generated/types.js";

export function defaultBuildSource(source: Stored<IBuildSource>): void {
  if (source.type === "Binary") source.binary ??= {};
}

export function defaultBuildStrategy(strategy: Stored<IBuildStrategy>): void {
  if (strategy.type === "Docker") strategy.dockerStrategy ??= {};
  for (const { from } of [
    strategy.sourceStrategy ?? {},
    strategy.dockerStrategy ?? {},
    strategy.customStrategy ?? {},
  ]) {
    if (from) from.kind ??= "ImageStreamTag";
  }
}

export function defaultBuildTriggerPolicy(trigger: Stored<IBuildTriggerPolicy>): void {
  if (trigger.type === "ImageChange") trigger.imageChange ??= {};
}
