import { isObject, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IControllerRevision } from "../../generated/types.js";

export function checkControllerRevision({ data }: Wire<IControllerRevision>, report: Report): void {
  if (data != null && !isObject(data)) report.invalid("data", data, "be an object");
}
