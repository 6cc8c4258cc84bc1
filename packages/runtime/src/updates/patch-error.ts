import type { PathSegment } from "@kubekinds/runtime/internal";

/**
 * A patch that cannot be made or applied. The message follows the path. `code` is the status with which the server
 * answers: it has none of its own for many faults, and then says 500.
 */
export class PatchError extends Error {
  constructor(
    readonly path: PathSegment[],
    message: string,
    readonly code: 400 | 413 | 422 | 500 = 500,
  ) {
    super(message);
  }
}
