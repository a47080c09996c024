// The review page.

import "../review.js";
import { openSavedPage } from "./saved.js";

await openSavedPage("review");
