import { InputError } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";

/** A malformed CRD or a failed write is for the user to fix, so it needs no stack trace. */
export async function explainingFaults(command: Promise<number>): Promise<number> {
  try {
    return await command;
  } catch (error) {
    const isOfFileSystem = error instanceof Error && "syscall" in error;
    throw error instanceof InputError || isOfFileSystem ? new UsageError(error.message) : error;
  }
}
