// Hands a link to someone else.

/**
 * Selects the link too, so that it can be copied by hand if the browser refuses.
 * @param {HTMLInputElement} field It shows the link.
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copy(field) {
  field.select();
  // Only a secure page has navigator.clipboard.
  const written = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  return written || document.execCommand("copy");
}

/**
 * Opens a phone's list of apps to share with. Anywhere else, it copies the link.
 * @param {HTMLInputElement} field It shows the link.
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function share(field) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(field);
  return navigator.share({ url: field.value }).then(
    () => false,
    (error) => error.name !== "AbortError" && copy(field),
  );
}
