// Every game at once, for whatever must show any of them with no wait.

import { loadedKinds } from "./index.js";
import { kind as ludo } from "./ludo/index.js";
import { kind as tricTrac } from "./trictrac/index.js";

export const KINDS = [ludo, tricTrac];

for (const kind of KINDS) loadedKinds.add(kind);
