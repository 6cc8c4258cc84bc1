import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { ISecret, IServiceAccount } from "../../generated/types.js";

function toBase64(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}

/** stringData is only a way to write data, and wins over it. */
export function defaultSecret(secret: Stored<ISecret>): void {
  const written = Object.entries(secret.stringData ?? {}).map(([key, text]) => [key, toBase64(text)]);
  secret.data = { ...secret.data, ...Object.fromEntries(written) };
  delete secret.stringData;
}

/** Only a secret's name is kept (cleanSecretReferences). */
export function defaultServiceAccount(account: Stored<IServiceAccount>, { beforeStrategy }: Context): void {
  if (!beforeStrategy) account.secrets = account.secrets?.map(({ name }) => ({ name }));
}
