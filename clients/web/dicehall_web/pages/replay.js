// The replay page.

import "../replay.js";
import { openSavedPage } from "./saved.js";

const replay = await openSavedPage("replay");

// The keys then work without a click.
replay.addEventListener("dicehall-open", () => replay.matches(":focus-within") || replay.focus());
