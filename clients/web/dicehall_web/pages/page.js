// What every page does first.

import "../locales/en/common.js";
import { LANGUAGES, primary, translator } from "../shared/language.js";
import { pageLink } from "../shared/links.js";
import { recallLanguage } from "../shared/player.js";
import { prefersDark, setStyles } from "../shared/styles.js";
import { theme } from "../shared/theme.js";

/** Gives the page its theme and its words, and returns its translator. */
export async function openPage() {
  setStyles(document, [theme]);
  prefersDark().onchange = () => setStyles(document);
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  const wanted = [asked, recallLanguage(), ...navigator.languages].map(primary);
  const [root, t] = [document.documentElement, translator()];
  root.lang = wanted.find((each) => LANGUAGES.includes(each)) ?? "en";
  await t.choose(root.lang);
  [root.lang, root.dir] = [t.language, t.dir];
  t.fill(document);
  for (const link of document.links) link.href = pageLink(link.getAttribute("href") ?? "");
  return t;
}
