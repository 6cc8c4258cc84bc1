// The decisions of an authorizer that allows everything. Where the user is not known, reading `authorizer` has failed
// before any of these is reached.
import { celSpend } from "./cost.js";

/** The server's price for a check, which lets an expression make two. */
const CHECK_COST = 350_000;

export function celCheck(question: unknown): unknown {
  celSpend(CHECK_COST - 1);
  return question;
}

export function celAllowed(): boolean {
  return true;
}

export function celErrored(): boolean {
  return false;
}

export function celReason(): string {
  return "";
}
