// A classic script, for a browser so old that it cannot even read the modules or their catalogues.

if (typeof window !== "undefined" && (!window.structuredClone || !window.HTMLDialogElement)) {
  addEventListener("load", () => {
    const message = "This browser is too old to show the game. Update it, or try another.";
    const detail = { reason: "OLD_BROWSER", message };
    const selector =
      "dicehall-table, dicehall-board, dicehall-replay, dicehall-review, dicehall-verify, [data-needs-modules]";
    for (const element of Array.from(document.querySelectorAll(selector))) {
      if (element.shadowRoot) continue;
      const retry = document.createElement("button");
      retry.textContent = "Try again";
      retry.onclick = () => location.reload();
      element.textContent = `${message} `;
      element.appendChild(retry);
      element.setAttribute("role", "alert");
      element.dispatchEvent(new CustomEvent("dicehall-error", { detail, bubbles: true }));
    }
  });
}
