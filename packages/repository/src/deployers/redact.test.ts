import { expect, test } from "vitest";
import { redact } from "./redact.js";

test.each(["hunter2", "xK#9p$Lm!2q@Zt", "aB!2", "123-456-789", "é%ü&ñ"])(
  "%s is masked, and the rest stays",
  (value) => {
    const message = `a.yaml:1:3: invalid literal source key=${value} expected`;
    expect(redact(message, [value], [])).toBe("a.yaml:1:3: invalid literal source ••• expected");
  },
);
