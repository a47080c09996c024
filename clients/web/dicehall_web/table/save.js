// The button that saves a table's game as a file.

/** @import { Translator } from "../locales/types.js" */
/** @import { Session } from "./session.js" */

import "../locales/en/result.js";
import { html, svg } from "../shared/dom.js";

const ICON = "M11 3h2v9l3.2-3.2 1.4 1.4L12 15.8l-5.6-5.6 1.4-1.4L11 12zM5 18h14v2H5z";

/**
 * @param {Translator} t
 * @param {Session} session
 * @param {(text: string) => void} remark
 */
export function saveButton(t, session, remark) {
  async function save() {
    const scripts = Promise.all([import("../replay/read.js"), import("../replay/save.js")]);
    const [{ fetchFile }, { asFile, download }] = await t.load(scripts);
    download(
      asFile(await fetchFile(session.address, session.holder.token, session.game?.id ?? "")),
    );
  }
  const onclick = () => save().catch(() => remark(t("result.notSaved")));
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICON }),
  );
  return html(
    "button",
    { class: "save", part: "button save", "data-title": "result.save", onclick },
    icon,
  );
}
