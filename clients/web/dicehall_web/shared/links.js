// The addresses of the service's pages.

/** A token, and perhaps an invite token. Apps such as Telegram add a query of their own to them. */
export const fragmentTokens = () => location.hash.slice(1).replace(/\?.*/, "").split("&");

/**
 * A link from one page to another, which keeps a language that was asked for.
 * @param {string} page
 */
export function pageLink(page, fragment = "") {
  const lang = new URLSearchParams(location.search).get("lang");
  return `${page}${lang ? `?${new URLSearchParams({ lang })}` : ""}${fragment && `#${fragment}`}`;
}
