import { allowOnly, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IImageImportSpec, IImageStreamImportSpec, IRepositoryImportSpec } from "../../generated/types.js";
import { imageReference, imageRepository } from "./names.js";

export function checkImageImportSpec({ from, to }: Wire<IImageImportSpec>, context: RuleContext): void {
  if (!from) return;
  allowOnly(from.kind ?? "", context, ["DockerImage"], "from.kind");
  if (to && !to.name) context.required("to.name");
  if (!from.name) context.required("from.name");
  else if (from.name !== "*") imageReference(from.name, context, "from.name");
}

export function checkRepositoryImportSpec({ from }: Wire<IRepositoryImportSpec>, context: RuleContext): void {
  if (!from) return;
  allowOnly(from.kind ?? "", context, ["DockerImage"], "from.kind");
  if (!from.name) context.required("from.name");
  else imageRepository(from.name, context, "from.name");
}

export function checkImageStreamImportSpec(
  { images, repository }: Wire<IImageStreamImportSpec>,
  context: RuleContext,
): void {
  if (!images?.length && !repository) context.required("images", "unless repository is set");
}
