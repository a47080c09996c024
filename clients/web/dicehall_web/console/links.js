// The console's links: #/, #/games?QUERY and #/games/ID?QUERY. A fragment reaches no server's log.

/** @typedef {Partial<Record<"player" | "label" | "status" | "from" | "to" | "tab", string>>} Query */

/** A search, or with an id, a game. @param {Query} query */
export function linkTo(query, gameId = "") {
  const given = Object.entries(query).filter(([, value]) => value);
  const rest = given.length ? `?${new URLSearchParams(given)}` : "";
  return `#/games${gameId && `/${gameId}`}${rest}`;
}

/** The first screen has neither. @returns {{gameId?: string, query?: Query}} */
export function readLink() {
  const [found, gameId, rest] = /^#\/games(?:\/([^?]*))?(\?.*)?$/.exec(location.hash) ?? [];
  return found ? { gameId, query: Object.fromEntries(new URLSearchParams(rest)) } : {};
}
