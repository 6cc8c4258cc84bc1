import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export class EncodingError extends Error {
  /** `readable` has U+FFFD for the bytes that are not. */
  constructor(readonly readable: string) {
    super("its encoding is not UTF-8; save it as UTF-8");
  }
}

/**
 * Reads UTF-8, or UTF-16 with a byte order mark, as kubectl does.
 *
 * @throws {EncodingError} if the bytes are neither. kubectl would send U+FFFD in place of what it cannot read.
 */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes, "utf-8");
  if (text.includes("\uFFFD") && !isUtf8(bytes)) throw new EncodingError(text);
  return text;
}
