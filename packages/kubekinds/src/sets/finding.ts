import type { Issue } from "@kubekinds/runtime";
import type { PathSegment } from "@kubekinds/runtime/internal";
import type { Member } from "./member.js";

/** A field of another object. */
export interface Place {
  member: Member;
  path: PathSegment[];
}

/** An issue that only a set can show. Its message names the second object, if there is one, and `related` finds it. */
export interface Finding extends Omit<Issue, "field"> {
  related?: Place | undefined;
}

/** Looks at one member of a set that is complete. */
export type SetCheck = (member: Member) => Finding[];

/** The server stores the object, and what should run it never will. */
export function controllerError(code: Issue["code"], path: PathSegment[], message: string, related?: Place): Finding {
  return { path, code, message, severity: "error", source: "controller", related };
}

export function warning(code: Issue["code"], path: PathSegment[], message: string, related?: Place): Finding {
  return { path, code, message, severity: "warning", source: "apiserver", related };
}
