export { formatField, type PathSegment } from "./issue.js";
