// Code that a page shows for its visitor to copy.

/** Puts the site's own address before the file that each element of class `address` names. */
export function completeAddresses() {
  for (const address of document.querySelectorAll(".address"))
    address.textContent = new URL(address.textContent ?? "", location.href).href;
}

/**
 * @param {Element} listing
 * @param {Element} status Is told how it went.
 */
export async function copyListing(listing, status) {
  try {
    await navigator.clipboard.writeText(listing.textContent ?? "");
    status.textContent = "Copied.";
  } catch {
    getSelection()?.selectAllChildren(listing);
    status.textContent = "The browser refused. The code is selected for you to copy.";
  }
}
