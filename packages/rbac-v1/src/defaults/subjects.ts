import type { Stored } from "@kubekinds/runtime/internal/updates";
import { RoleRef_apiGroup } from "../../generated/defaults.js";
import type { ISubject } from "../../generated/types.js";

export function defaultSubject(subject: Stored<ISubject>): void {
  if (subject.kind === "User" || subject.kind === "Group") subject.apiGroup ??= RoleRef_apiGroup;
}
