// The bundle of what few searches need.

import { load } from "../common/load.js";

export const details = () => load(() => import("papersift-details"), "details.js");
