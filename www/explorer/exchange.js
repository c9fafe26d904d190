// The bundle that loads on first use.

import { load } from "../common/load.js";

export const exchange = () => load(() => import("papersift-exchange"), "exchange.js");
