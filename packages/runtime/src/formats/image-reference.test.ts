import { expect, test } from "vitest";
import { isImageReference } from "./names.js";

const DIGEST = `sha256:${"a".repeat(64)}`;

test.each(["web", "shop/web:V1.2", "Registry.example:5000/a__b/c--d", `web:1@${DIGEST}`, "localhost:5000"])(
  "%s is a reference",
  (text) => expect(isImageReference(text)).toBe(true),
);

test.each(["", " ", "Web", "Web/App:1", "web:", "web/", "a..b", "web:-1", "web@sha256:abc", "a".repeat(256)])(
  "%j is no reference",
  (text) => expect(isImageReference(text)).toBe(false),
);
