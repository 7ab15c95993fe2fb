// The page's part of the address: which result is open, and whether the form is shown in front of it.
import { type Address, currentAddress, visit } from "../../report/view/address.ts";

export function isFormShown({ result, page }: Address): boolean {
  return !result || page === "form";
}

/** The result's view stays in the address, to return to. */
export function showForm(): void {
  if (!isFormShown(currentAddress())) visit({ ...currentAddress(), page: "form" });
}

export function showResult(key: string): void {
  const address = currentAddress();
  visit(address.result === key ? { ...address, page: undefined } : { result: key, theme: address.theme });
}
