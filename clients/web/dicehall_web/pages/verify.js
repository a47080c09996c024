// The page that checks the dice.

import "../verify.js";
import { openSavedPage } from "./saved.js";

await openSavedPage("verify");
