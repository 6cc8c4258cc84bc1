export type { CheckOptions, Issue, IssueCode } from "./issue.js";
